//! The work-items of a launch, in hardware axes: axis 0 is the fastest.

use super::Limits;
use crate::source::{Code, Diagnostic, Result, Span, limits};

/// The most work-items in a group whose size the program leaves open.
const DEFAULT_GROUP_SIZE: u64 = 256;

/// A validated launch shape. Axes past the rank have size 1. A global size may be 0: then nothing runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    rank: usize,
    global: [u32; 3],
    local: Option<[u32; 3]>,
}

impl Grid {
    /// Total sizes and, unless the executor is to choose them, group sizes. Errors have no span.
    pub fn new(global: &[u64], local: Option<&[u64]>) -> Result<Self> {
        let rank = global.len();
        if !(1..=3).contains(&rank) {
            return Err(invalid(format!("a launch has 1 to 3 dimensions, not {rank}")));
        }
        if let Some(local) = local {
            if local.len() != rank {
                let message = format!("the global size has {rank} dimensions, but the local size has {}", local.len());
                return Err(invalid(message));
            }
            for (&total, &group) in global.iter().zip(local) {
                if group == 0 {
                    return Err(invalid("a group needs at least one work-item along each axis".to_owned()));
                }
                if !total.is_multiple_of(group) {
                    let rounded = total.div_ceil(group).saturating_mul(group);
                    return Err(invalid(format!(
                        "the global size {total} is not a multiple of the local size {group}"
                    ))
                    .help(format!("launch {rounded} work-items, and guard the extra ones with an `if`")));
                }
            }
        }
        let grid = Self { rank, global: padded(global)?, local: local.map(padded).transpose()? };
        if grid.work_items() > limits::LAUNCH_WORK_ITEMS {
            let sizes = global.iter().map(u64::to_string).collect::<Vec<_>>().join(" × ");
            return Err(too_many(format!("{sizes} work-items exceed {}", limits::LAUNCH_WORK_ITEMS)));
        }
        Ok(grid)
    }

    /// CUDA's spelling: groups along each axis, and work-items in each. The shorter list is padded with ones.
    pub fn of_groups(groups: &[u64], local: &[u64]) -> Result<Self> {
        let axes = 0..groups.len().max(local.len());
        let at = |sizes: &[u64], axis: usize| sizes.get(axis).copied().unwrap_or(1);
        let global: Vec<u64> = axes.clone().map(|axis| at(groups, axis).saturating_mul(at(local, axis))).collect();
        let local: Vec<u64> = axes.map(|axis| at(local, axis)).collect();
        Self::new(&global, Some(&local))
    }

    pub fn rank(&self) -> usize {
        self.rank
    }

    pub fn global(&self) -> [u32; 3] {
        self.global
    }

    /// The group size, if the program chose one. It divides the global size.
    pub fn local(&self) -> Option<[u32; 3]> {
        self.local
    }

    /// The program's group size, or else the largest one that divides the global size and suits every device.
    pub fn local_or_divisor(&self) -> [u32; 3] {
        self.local.unwrap_or_else(|| {
            let mut room = DEFAULT_GROUP_SIZE as u32;
            let mut local = [1; 3];
            for (axis, axis_limit) in [room, room, 64].into_iter().enumerate() {
                let total = self.global[axis].max(1);
                local[axis] = (1..=room.min(axis_limit)).rev().find(|&size| total.is_multiple_of(size)).unwrap_or(1);
                room /= local[axis];
            }
            local
        })
    }

    pub fn work_items(&self) -> u64 {
        self.global.iter().fold(1, |product: u64, &size| product.saturating_mul(size.into()))
    }

    /// Refuses a group that is larger than the device allows.
    pub fn check_group(&self, device: &Limits) -> Result<()> {
        let Some(local) = self.local else { return Ok(()) };
        let size = local.iter().fold(1, |product: u64, &size| product.saturating_mul(size.into()));
        let most = device.max_work_group_size;
        if size > u64::from(most) {
            return Err(invalid(format!("a group of {size} work-items is larger than this device's limit of {most}"))
                .help("use smaller groups, and more of them"));
        }
        for ((size, most), axis) in local.into_iter().zip(device.max_work_item_sizes).zip(["x", "y", "z"]) {
            if size > most {
                let message = format!("a group spans {size} work-items along {axis}, but this device allows {most}");
                return Err(invalid(message).help("use smaller groups, and more of them"));
            }
        }
        Ok(())
    }
}

fn invalid(message: String) -> Diagnostic {
    Diagnostic::error(Code::Launch, Span::NONE, message)
}

fn too_many(message: String) -> Diagnostic {
    Diagnostic::error(Code::Limit, Span::NONE, message)
        .help("launch fewer work-items, and let each loop over several elements")
}

fn padded(sizes: &[u64]) -> Result<[u32; 3]> {
    let mut axes = [1; 3];
    for (axis, &size) in axes.iter_mut().zip(sizes) {
        *axis = u32::try_from(size)
            .ok()
            .filter(|_| size <= limits::KERNEL_EXTENT)
            .ok_or_else(|| too_many(format!("{size} work-items along one axis exceed {}", limits::KERNEL_EXTENT)))?;
    }
    Ok(axes)
}
