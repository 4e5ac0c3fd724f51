//! The names that mean something only in a dppy or dpex kernel. They are here to be imported, completed and explained.

use crate::host::modules::numba::in_kernel;
use crate::host::{Member, Module, NativeClass, class, constant, submodule};

/// Flags of equal value to the front end's. None of them changes what a kernel does.
macro_rules! flags {
    ($($name:literal = $value:literal),*) => {
        &[$(constant($name, "Every barrier and atomic is as strong as the strongest.", |_| Ok($value.into()))),*]
    };
}

pub static ROWS: &[Member] = &[
    in_kernel("get_global_id(dimension)", "The work-item's position among all."),
    in_kernel("get_local_id(dimension)", "The work-item's position in its group."),
    in_kernel("get_group_id(dimension)", "The group's position among all."),
    in_kernel("get_global_size(dimension)", "The number of all work-items."),
    in_kernel("get_local_size(dimension)", "The number of work-items in a group."),
    in_kernel("get_num_groups(dimension)", "The number of groups."),
    in_kernel("get_work_dim()", "The number of dimensions of the launch."),
    in_kernel("barrier(flags=3)", "Waits for every work-item of the group, and makes their writes visible."),
    in_kernel("group_barrier(group, fence_scope=2)", "Waits for every work-item of the group."),
    in_kernel("sub_group_barrier()", "Waits for every work-item of the sub-group."),
    in_kernel("mem_fence(flags)", "Orders this work-item's writes."),
    in_kernel("atomic_fence(memory_order, memory_scope)", "Orders this work-item's writes."),
    in_kernel("PrivateArray(shape, dtype, fill_zeros=False)", "An array for each work-item."),
    in_kernel("AtomicRef(ref, index)", "An element to update atomically, with `fetch_add`, `load` and the like."),
    constant("LOCAL_MEM_FENCE", "A flag for `barrier`, which orders all memory anyway.", |_| Ok(1.into())),
    constant("GLOBAL_MEM_FENCE", "A flag for `barrier`, which orders all memory anyway.", |_| Ok(2.into())),
    constant("CLK_LOCAL_MEM_FENCE", "The older name of `LOCAL_MEM_FENCE`.", |_| Ok(1.into())),
    constant("CLK_GLOBAL_MEM_FENCE", "The older name of `GLOBAL_MEM_FENCE`.", |_| Ok(2.into())),
    submodule("local", &LOCAL),
    submodule("private", &PRIVATE),
    submodule("atomic", &ATOMIC),
    submodule("MemoryScope", &SCOPES),
    submodule("MemoryOrder", &ORDERS),
    submodule("AddressSpace", &SPACES),
    class("Item", &ITEM),
    class("NdItem", &ND_ITEM),
    class("Group", &GROUP),
];

static LOCAL: Module = Module::new(
    "numba_dpex.local",
    "Memory that the work-items of a group share.",
    &[&[
        in_kernel("array(shape, dtype)", "An array for each group."),
        in_kernel("static_alloc(shape, dtype)", "`array`, under its first name."),
    ]],
);

static PRIVATE: Module = Module::new(
    "numba_dpex.private",
    "Memory of one work-item.",
    &[&[in_kernel("array(shape, dtype)", "An array for each work-item.")]],
);

static ATOMIC: Module = Module::new(
    "numba_dpex.atomic",
    "Updates that no other work-item can interrupt. Each gives the old value.",
    &[&[in_kernel("add(ary, idx, val)", "`ary[idx] += val`"), in_kernel("sub(ary, idx, val)", "`ary[idx] -= val`")]],
);

static SCOPES: Module = Module::new(
    "numba_dpex.MemoryScope",
    "Who sees a fence.",
    &[flags!("WORK_ITEM" = 0, "SUB_GROUP" = 1, "WORK_GROUP" = 2, "DEVICE" = 3, "SYSTEM" = 4)],
);

static ORDERS: Module = Module::new(
    "numba_dpex.MemoryOrder",
    "How strongly an atomic orders other accesses.",
    &[flags!("RELAXED" = 0, "ACQUIRE" = 1, "RELEASE" = 3, "ACQ_REL" = 4, "SEQ_CST" = 5)],
);

static SPACES: Module = Module::new(
    "numba_dpex.AddressSpace",
    "Where an array lives.",
    &[flags!("PRIVATE" = 0, "GLOBAL" = 1, "CONSTANT" = 2, "LOCAL" = 3, "GENERIC" = 4)],
);

static ITEM: NativeClass = NativeClass::new(
    "numba_dpex.Item",
    "The first argument of a kernel that is launched on a `Range`.",
    &[&[
        in_kernel("get_id(dimension)", "The work-item's position."),
        in_kernel("get_range(dimension)", "The number of work-items."),
        in_kernel("get_linear_id()", "The work-item's position, counted through all dimensions."),
        in_kernel("get_linear_range()", "The number of work-items in all."),
    ]],
);

static ND_ITEM: NativeClass = NativeClass::new(
    "numba_dpex.NdItem",
    "The first argument of a kernel that is launched on an `NdRange`.",
    &[&[
        in_kernel("get_global_id(dimension)", "The work-item's position among all."),
        in_kernel("get_local_id(dimension)", "The work-item's position in its group."),
        in_kernel("get_global_range(dimension)", "The number of all work-items."),
        in_kernel("get_local_range(dimension)", "The number of work-items in a group."),
        in_kernel("get_global_linear_id()", "The position among all, counted through all dimensions."),
        in_kernel("get_local_linear_id()", "The position in the group, counted through all dimensions."),
        in_kernel("get_group()", "The work-item's group."),
    ]],
);

static GROUP: NativeClass = NativeClass::new(
    "numba_dpex.Group",
    "What `NdItem.get_group` gives.",
    &[&[
        in_kernel("get_group_id(dimension)", "The group's position among all."),
        in_kernel("get_group_range(dimension)", "The number of groups."),
        in_kernel("get_local_range(dimension)", "The number of work-items in a group."),
        in_kernel("get_group_linear_id()", "The group's position, counted through all dimensions."),
        in_kernel("leader", "Whether this is the group's first work-item."),
    ]],
);
