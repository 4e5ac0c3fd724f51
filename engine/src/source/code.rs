use serde::{Deserialize, Serialize};

/// The stable name of a kind of diagnostic. Each has a page in `docs/codes/`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    Syntax,
    Name,
    Type,
    Value,
    Unsupported,
    Launch,
    OutOfBounds,
    DataRace,
    BarrierDivergence,
    UninitializedRead,
    Assertion,
    Limit,
    NegativeIndex,
    DivisionByZero,
    UnwrittenOutput,
    /// Two commands, or a command and the host, may use the same memory with no order between them.
    MissingWait,
    /// A kernel uses the device memory of another device.
    PeerAccess,
    /// A device was lost, failed, or could not be trusted.
    Device,
    /// A launch moved from the default device to the simulator.
    Fallback,
    /// A value that a kernel captures has changed, which Numba would not have seen.
    ChangedGlobal,
    /// While a lesson is checked, host code does what a kernel should.
    HostWork,
    /// A fault of ndlab itself.
    Internal,
}
