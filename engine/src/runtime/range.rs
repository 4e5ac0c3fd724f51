/// The work-items of a launch: one to three sizes, in the order in which the kernel's dialect writes them.
///
/// A global size counts work-items in every dialect, CUDA included. The sizes are checked at the launch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NdRange {
    pub(crate) global: Vec<u64>,
    pub(crate) local: Option<Vec<u64>>,
}

impl NdRange {
    /// Leaves the size of a group to ndlab.
    pub fn new(global: &[u64]) -> Self {
        Self { global: global.to_vec(), local: None }
    }

    /// Sets the size of a group, which must divide the global size along each axis.
    #[must_use]
    pub fn with_local(self, local: &[u64]) -> Self {
        Self { local: Some(local.to_vec()), ..self }
    }
}
