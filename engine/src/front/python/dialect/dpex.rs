//! numba-dppy and numba-dpex: the free functions of the versions to 0.21, and the items and groups of 0.23.

use super::{Allocation, Builtin, Collective, Grid, Intrinsic, Member, Namespace, Table, collective, grid, module};
use crate::ir::GridValue::{self, *};

const fn dimension(which: GridValue) -> Member {
    grid(Grid::Dimension(which))
}

const fn property(what: Grid) -> Member {
    Member::Property(Intrinsic::Grid(what))
}

pub const DPEX: Table = &[
    ("kernel_api", module(Namespace::Dpex)),
    ("experimental", module(Namespace::Dpex)),
    ("ocl", module(Namespace::Dpex)),
    ("local", module(Namespace::DpexLocal)),
    ("private", module(Namespace::DpexPrivate)),
    ("atomic", module(Namespace::DpexAtomic)),
    ("MemoryScope", module(Namespace::DpexFlags)),
    ("MemoryOrder", module(Namespace::DpexFlags)),
    ("AddressSpace", module(Namespace::DpexFlags)),
    ("get_global_id", dimension(GlobalId)),
    ("get_local_id", dimension(LocalId)),
    ("get_group_id", dimension(GroupId)),
    ("get_global_size", dimension(GlobalSize)),
    ("get_local_size", dimension(LocalSize)),
    ("get_num_groups", dimension(GroupCount)),
    ("get_work_dim", grid(Grid::Rank)),
    ("barrier", collective(Collective::Barrier)),
    ("group_barrier", collective(Collective::Barrier)),
    ("sub_group_barrier", collective(Collective::SubGroupBarrier)),
    ("mem_fence", collective(Collective::Fence)),
    ("atomic_fence", collective(Collective::Fence)),
    ("CLK_LOCAL_MEM_FENCE", Member::Int(1)),
    ("LOCAL_MEM_FENCE", Member::Int(1)),
    ("CLK_GLOBAL_MEM_FENCE", Member::Int(2)),
    ("GLOBAL_MEM_FENCE", Member::Int(2)),
    ("PrivateArray", Member::Function(Intrinsic::Allocate(Allocation::Private))),
    ("AtomicRef", Member::Function(Intrinsic::AtomicRef)),
    ("prange", Member::Function(Intrinsic::Builtin(Builtin::Range))),
];

pub const LOCAL: Table = &[
    ("array", Member::Function(Intrinsic::Allocate(Allocation::Local))),
    ("static_alloc", Member::Function(Intrinsic::Allocate(Allocation::Local))),
];

/// Only an `AtomicRef`'s order changes what ndlab does. Every barrier and fence is as strong as the strongest.
pub const FLAGS: Table = &[
    ("WORK_ITEM", Member::Int(0)),
    ("SUB_GROUP", Member::Int(1)),
    ("WORK_GROUP", Member::Int(2)),
    ("DEVICE", Member::Int(3)),
    ("SYSTEM", Member::Int(4)),
    ("RELAXED", Member::Int(0)),
    ("ACQUIRE", Member::Int(1)),
    ("CONSUME_UNSUPPORTED", Member::Int(2)),
    ("RELEASE", Member::Int(3)),
    ("ACQ_REL", Member::Int(4)),
    ("SEQ_CST", Member::Int(5)),
    ("PRIVATE", Member::Int(0)),
    ("GLOBAL", Member::Int(1)),
    ("CONSTANT", Member::Int(2)),
    ("LOCAL", Member::Int(3)),
    ("GENERIC", Member::Int(4)),
];

pub const ITEM: Table = &[
    ("get_id", dimension(GlobalId)),
    ("get_range", dimension(GlobalSize)),
    ("get_linear_id", grid(Grid::LinearId(GlobalId, GlobalSize))),
    ("get_linear_range", grid(Grid::LinearSize(GlobalSize))),
    ("dimensions", property(Grid::Rank)),
];

pub const ND_ITEM: Table = &[
    ("get_global_id", dimension(GlobalId)),
    ("get_local_id", dimension(LocalId)),
    ("get_global_range", dimension(GlobalSize)),
    ("get_local_range", dimension(LocalSize)),
    ("get_group_range", dimension(GroupCount)),
    ("get_global_linear_id", grid(Grid::LinearId(GlobalId, GlobalSize))),
    ("get_local_linear_id", grid(Grid::LinearId(LocalId, LocalSize))),
    ("get_group_linear_id", grid(Grid::LinearId(GroupId, GroupCount))),
    ("get_global_linear_range", grid(Grid::LinearSize(GlobalSize))),
    ("get_local_linear_range", grid(Grid::LinearSize(LocalSize))),
    ("get_group", Member::Function(Intrinsic::Object(Namespace::Group))),
    ("get_sub_group", Member::Function(Intrinsic::Object(Namespace::SubGroup))),
    ("dimensions", property(Grid::Rank)),
];

pub const GROUP: Table = &[
    ("get_group_id", dimension(GroupId)),
    ("get_local_id", dimension(LocalId)),
    ("get_group_range", dimension(GroupCount)),
    ("get_local_range", dimension(LocalSize)),
    ("get_group_linear_id", grid(Grid::LinearId(GroupId, GroupCount))),
    ("get_local_linear_id", grid(Grid::LinearId(LocalId, LocalSize))),
    ("get_group_linear_range", grid(Grid::LinearSize(GroupCount))),
    ("get_local_linear_range", grid(Grid::LinearSize(LocalSize))),
    ("leader", property(Grid::IsGroupLeader)),
    ("dimensions", property(Grid::Rank)),
];

pub const SUB_GROUP: Table = &[
    ("get_local_id", grid(Grid::Lane)),
    ("get_local_linear_id", grid(Grid::Lane)),
    ("get_local_range", grid(Grid::WarpLanes)),
    ("get_local_linear_range", grid(Grid::WarpLanes)),
    ("get_max_local_range", grid(Grid::WarpSize)),
    ("get_group_id", grid(Grid::Warp)),
    ("get_group_linear_id", grid(Grid::Warp)),
    ("get_group_range", grid(Grid::WarpCount)),
    ("get_group_linear_range", grid(Grid::WarpCount)),
    ("leader", property(Grid::IsWarpLeader)),
];
