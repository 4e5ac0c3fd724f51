use super::atomics::is_direct;
use crate::ir::*;
use crate::scalar::DType;

/// The cell type of an array that holds `members`; `None` if nothing accesses them.
///
/// It is the accesses' own type where the device has that and all its atomics. Otherwise it is plain words: of 64 bits
/// if 64-bit atomics need and have them, else of 32.
pub(super) fn cell_type(
    function: &Function,
    memories: &Arena<Memory>,
    members: &[MemoryId],
    capabilities: Capabilities,
) -> Option<DType> {
    let (mut dtypes, mut atomics, mut all_direct, mut fences, mut stores) = (vec![], false, true, false, false);
    walk(&function.body, &mut |Statement { action, .. }| {
        fences |= matches!(action, Action::Sync(Sync::Fence));
        let Some(access) = action.access().filter(|access| members.contains(&access.memory)) else { return };
        if !dtypes.contains(&access.dtype) {
            dtypes.push(access.dtype);
        }
        stores |= matches!(action, Action::Store(..));
        if let Action::Let(_, Op::Atomic { op, .. }) = action {
            atomics = true;
            all_direct &= is_direct(*op, access.dtype, &memories[access.memory], capabilities);
        }
    });
    let first = *dtypes.first()?;
    // Beside a fence, stores to global memory must be atomic to be seen by other groups.
    let is_fenced = fences && stores && matches!(memories[members[0]].space, Space::Global(_));
    Some(if dtypes.len() == 1 && first != DType::Bool && capabilities.has(first) && all_direct && !is_fenced {
        first
    } else if atomics && capabilities.int64 && capabilities.atomic_int64 && dtypes.iter().all(|dtype| dtype.size() == 8)
    {
        DType::UInt64
    } else {
        DType::UInt32
    })
}
