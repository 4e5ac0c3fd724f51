//! Where a kernel's memories lie: regions of bytes, and the view that each memory has of one.

use std::rc::Rc;

use super::insight::MemorySpace;
use crate::array::{Storage, describe_bytes};
use crate::device::Argument;
use crate::ir::{Kernel, Memory, Space, Table};
use crate::scalar::DType;
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Result, limits};

/// Bytes that no other region overlaps. Arguments that share an allocation share a region.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub home: Home,
    /// For private memory, those of one work-item.
    pub bytes: usize,
    pub is_written: bool,
    pub is_read: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Home {
    /// These come first, in the order of [`storages`].
    Global,
    Local,
    Private,
    Constant(Rc<[u8]>),
}

impl Home {
    pub fn space(&self) -> MemorySpace {
        match self {
            Home::Global => MemorySpace::Global,
            Home::Local => MemorySpace::Local,
            Home::Private => MemorySpace::Private,
            Home::Constant(_) => MemorySpace::Constant,
        }
    }
}

/// A memory's elements within its region.
#[derive(Clone, Debug)]
pub(super) struct View {
    pub region: usize,
    pub dtype: DType,
    /// The offset of element `[0, ..., 0]`.
    pub origin: usize,
    pub shape: Vec<usize>,
    /// In bytes.
    pub strides: Vec<isize>,
    /// Whether its elements follow one another in reading order.
    is_contiguous: bool,
}

impl View {
    /// The number, in reading order, of the element that holds the byte at `offset`, if the view has one.
    pub fn number_of(&self, offset: usize) -> Option<usize> {
        if self.is_contiguous {
            return Some(offset.checked_sub(self.origin)? / self.dtype.size()).filter(|&number| number < self.size());
        }
        let index = self.index_of(offset)?;
        Some(index.iter().zip(&self.shape).fold(0, |number, (&index, &extent)| number * extent + index as usize))
    }

    /// The index of the element that holds the byte at `offset`, if the view has one.
    pub fn index_of(&self, offset: usize) -> Option<Vec<u64>> {
        let mut axes: Vec<usize> = (0..self.shape.len()).filter(|&axis| self.shape[axis] > 1).collect();
        axes.retain(|&axis| self.strides[axis] != 0);
        axes.arrange_by_key(|&axis| std::cmp::Reverse(self.strides[axis].unsigned_abs()));
        let reach = |axis: usize| (self.shape[axis] - 1) as isize * self.strides[axis].min(0);
        let lowest = self.origin.checked_add_signed(axes.iter().map(|&axis| reach(axis)).sum())?;
        let mut rest = offset.checked_sub(lowest)?;
        let mut index = vec![0; self.shape.len()];
        for axis in axes {
            let (last, stride) = (self.shape[axis] - 1, self.strides[axis]);
            let steps = (rest / stride.unsigned_abs()).min(last);
            rest -= steps * stride.unsigned_abs();
            index[axis] = if stride < 0 { last - steps } else { steps } as u64;
        }
        (rest < self.dtype.size() && !self.shape.contains(&0)).then_some(index)
    }

    /// The offset of the element with this number in reading order.
    pub fn offset_of(&self, mut number: usize) -> usize {
        let mut offset = self.origin;
        for (&extent, &stride) in self.shape.iter().zip(&self.strides).rev() {
            offset = offset.wrapping_add_signed((number % extent) as isize * stride);
            number /= extent;
        }
        offset
    }

    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn offsets(&self) -> impl Iterator<Item = usize> {
        (0..self.size()).map(|number| self.offset_of(number))
    }
}

/// The distinct allocations among `arguments`, in order of appearance.
pub(super) fn storages(arguments: &[Argument]) -> Vec<Storage> {
    let mut storages: Vec<Storage> = Vec::new();
    for array in arguments.iter().filter_map(Argument::as_array) {
        if !storages.iter().any(|known| known.same_allocation(array.storage())) {
            storages.push(array.storage().clone());
        }
    }
    storages
}

/// Gives each memory of `kernel` its place.
pub(super) fn lay_out(kernel: &Kernel, arguments: &[Argument]) -> Result<(Vec<Region>, Table<Memory, View>)> {
    check_size(kernel, &Space::Local, "local memory for each group", limits::SIM_LOCAL_BYTES)?;
    check_size(kernel, &Space::Private, "private memory for each work-item", limits::SIM_PRIVATE_BYTES)?;
    let region = |home, bytes| Region { home, bytes, is_written: false, is_read: false };
    let storages = storages(arguments);
    let mut regions: Vec<Region> = storages.iter().map(|storage| region(Home::Global, storage.len())).collect();
    let mut views = Table::default();
    for (_, memory) in kernel.memories.iter() {
        let home = match &memory.space {
            Space::Global(parameter) => {
                views.push(argument_view(memory, arguments.get(*parameter), &storages)?);
                continue;
            }
            Space::Local => Home::Local,
            Space::Private => Home::Private,
            Space::Constant(bytes) => Home::Constant(bytes.clone()),
        };
        let shape: Vec<usize> = memory.shape.iter().map(|&extent| extent as usize).collect();
        let after = |axis: usize| shape[axis + 1..].iter().fold(1, |count: usize, &extent| count.wrapping_mul(extent));
        let strides = (0..shape.len()).map(|axis| after(axis).wrapping_mul(memory.dtype.size()) as isize).collect();
        views.push(View { region: regions.len(), dtype: memory.dtype, origin: 0, shape, strides, is_contiguous: true });
        let bytes = if let Home::Constant(bytes) = &home { bytes.len() } else { memory.bytes() as usize };
        regions.push(region(home, bytes));
    }
    Ok((regions, views))
}

fn argument_view(memory: &Memory, argument: Option<&Argument>, storages: &[Storage]) -> Result<View> {
    let missing = || Diagnostic::internal(format!("no array was given for `{}`", memory.name));
    let array = argument.and_then(Argument::as_array).ok_or_else(missing)?;
    let region = storages.iter().position(|storage| storage.same_allocation(array.storage())).ok_or_else(missing)?;
    let (shape, strides) = (array.shape().to_vec(), array.strides().to_vec());
    let packed = |axis: usize| shape[axis + 1..].iter().product::<usize>() * array.dtype().size();
    let is_contiguous = (0..shape.len()).all(|axis| shape[axis] == 1 || strides[axis] == packed(axis) as isize);
    Ok(View { region, dtype: array.dtype(), origin: array.offset(), shape, strides, is_contiguous })
}

fn check_size(kernel: &Kernel, space: &Space, what: &str, most: u64) -> Result<()> {
    let memories = || kernel.memories.iter().map(|(_, memory)| memory).filter(|memory| memory.space == *space);
    let total = memories().fold(0, |total: u64, memory| total.saturating_add(memory.bytes()));
    match memories().max_by_key(|memory| memory.bytes()) {
        Some(largest) if total > most => {
            let (total, most) = (describe_bytes(total), describe_bytes(most));
            let message = format!("`{}` needs {total} of {what}, but this device has {most}", kernel.name);
            Err(Diagnostic::error(Code::Limit, largest.span, message)
                .help("make the array smaller and work on one piece at a time, or pass it as an argument"))
        }
        _ => Ok(()),
    }
}

/// The bytes of a global region, lent for a launch.
pub(super) enum Bytes<'a> {
    ReadOnly(&'a [u8]),
    Writable(&'a mut [u8]),
}

impl Bytes<'_> {
    #[inline(always)]
    pub fn get(&self) -> &[u8] {
        match self {
            Bytes::ReadOnly(bytes) => bytes,
            Bytes::Writable(bytes) => bytes,
        }
    }
}

/// The little-endian value of `size` bytes.
pub(super) fn read(bytes: &[u8], offset: usize, size: usize) -> u64 {
    match size {
        1 => read_sized::<1>(bytes, offset),
        2 => read_sized::<2>(bytes, offset),
        4 => read_sized::<4>(bytes, offset),
        _ => read_sized::<8>(bytes, offset),
    }
}

#[inline(always)]
pub(super) fn write(bytes: &mut [u8], offset: usize, size: usize, bits: u64) {
    bytes[offset..offset + size].copy_from_slice(&bits.to_le_bytes()[..size]);
}

#[inline(always)]
pub(super) fn read_sized<const SIZE: usize>(bytes: &[u8], offset: usize) -> u64 {
    let mut word = [0; 8];
    word[..SIZE].copy_from_slice(&bytes[offset..offset + SIZE]);
    u64::from_le_bytes(word)
}
