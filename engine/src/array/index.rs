//! Subscripts: integers, slices, `None`, `...`, index arrays and masks.

use super::chunks::Walk;
use super::shape::{broadcast_shapes, checked_size, resolve_index, show_shape};
use super::{Array, Error, Flag, Result, Steps};
use crate::scalar::DType;

/// One item of a subscript.
pub enum Index {
    At(i64),
    Slice([Option<i64>; 3]),
    NewAxis,
    Ellipsis,
    /// Integers, or a mask.
    Array(Array),
}

pub enum Selection {
    View(Array),
    Picked(Picked),
}

/// What index arrays select: one block of the array at each of several shifts.
pub struct Picked {
    /// All of the array that the picks range over.
    source: Array,
    /// The axes that no index array consumed, at shift 0.
    block: Array,
    /// Byte shifts, in the index arrays' common shape.
    shifts: Array,
    /// How many of the block's axes come before those of the index arrays.
    leading: usize,
}

impl Index {
    fn axes_consumed(&self) -> usize {
        match self {
            Self::At(_) | Self::Slice(_) => 1,
            Self::NewAxis | Self::Ellipsis => 0,
            Self::Array(array) if array.dtype() == DType::Bool => array.ndim(),
            Self::Array(_) => 1,
        }
    }
}

/// An index array, with the axis that it runs along in the view and in the original array.
struct Pick {
    indices: Array,
    view_axis: usize,
    axis: usize,
}

impl Array {
    pub fn select(&self, subscript: &[Index]) -> Result<Selection> {
        let (ndim, consumed) = (self.ndim(), subscript.iter().map(Index::axes_consumed).sum::<usize>());
        if subscript.iter().filter(|index| matches!(index, Index::Ellipsis)).count() > 1 {
            return Err(Error::index("an index can only have a single ellipsis ('...')"));
        }
        if consumed > ndim {
            return Err(Error::index(format!(
                "too many indices for array: array is {ndim}-dimensional, but {consumed} were indexed"
            )));
        }
        let mut view = self.clone();
        let mut picks = Vec::new();
        let (mut view_axis, mut axis) = (0, 0);
        for index in subscript {
            checked_size(view.shape(), 1)?;
            match index {
                Index::At(at) => view = view.index_axis(view_axis, resolve_index(*at, axis, self.shape[axis])?),
                Index::Slice([start, stop, step]) => {
                    view = view.slice_axis(view_axis, Steps::of_slice(*start, *stop, *step, self.shape[axis])?);
                    view_axis += 1;
                }
                Index::NewAxis => (view, view_axis) = (view.insert_axis(view_axis), view_axis + 1),
                Index::Ellipsis => (view_axis, axis) = (view_axis + ndim - consumed, axis + ndim - consumed),
                Index::Array(array) => {
                    if array.dtype() == DType::Bool && array.ndim() == 0 {
                        view = view.insert_axis(view_axis);
                    }
                    for (number, indices) in self.index_arrays(array, axis)?.into_iter().enumerate() {
                        picks.push(Pick { indices, view_axis, axis: axis + number });
                        view_axis += 1;
                    }
                }
            }
            axis += index.axes_consumed();
        }
        let Some(first) = picks.first() else { return Ok(Selection::View(view)) };
        // Index arrays keep their place only if nothing but integers comes between them.
        let is_advanced = |index: &&Index| matches!(index, Index::At(_) | Index::Array(_));
        let mut after_run = subscript.iter().skip_while(|index| !is_advanced(index)).skip_while(is_advanced);
        let leading = if after_run.any(|index| is_advanced(&index)) { 0 } else { first.view_axis };
        Picked::new(view, &picks, leading).map(Selection::Picked)
    }

    /// The integer arrays that `index` stands for, from `axis` on.
    fn index_arrays(&self, index: &Self, axis: usize) -> Result<Vec<Self>> {
        if index.dtype().is_integer() {
            return Ok(vec![index.clone()]);
        }
        if index.dtype() != DType::Bool {
            return Err(Error::index("arrays used as indices must be of integer (or boolean) type"));
        }
        for (axis, (&found, &extent)) in (axis..).zip(index.shape().iter().zip(&self.shape[axis..])) {
            if found != extent {
                return Err(Error::index(format!(
                    "boolean index did not match indexed array along axis {axis}; size of axis is {extent} but size \
                     of corresponding boolean axis is {found}"
                )));
            }
        }
        if index.ndim() == 0 { index.flatten()?.nonzero() } else { index.nonzero() }
    }

    /// For each axis, the indices along it of the elements that are not zero.
    pub fn nonzero(&self) -> Result<Vec<Self>> {
        let mask = self.packed(DType::Bool)?;
        let flags = mask.elements::<Flag>()?;
        let count = flags.iter().filter(|flag| flag.is_set()).count();
        let along = |axis: usize| {
            let (inner, extent) = (self.shape[axis + 1..].iter().product::<usize>(), self.shape[axis]);
            let found = flags.iter().enumerate().filter(|(_, flag)| flag.is_set());
            Self::build(&[count], |slots: &mut [i64]| {
                for (slot, (flat, _)) in slots.iter_mut().zip(found) {
                    *slot = if self.ndim() == 1 { flat } else { flat / inner % extent } as i64;
                }
            })
        };
        (0..self.ndim()).map(along).collect()
    }
}

impl Picked {
    fn new(source: Array, picks: &[Pick], leading: usize) -> Result<Self> {
        let mismatch = || {
            let shapes: String = picks.iter().map(|pick| show_shape(pick.indices.shape()) + " ").collect();
            Error::index(format!(
                "shape mismatch: indexing arrays could not be broadcast together with shapes {shapes}"
            ))
        };
        let shape = broadcast_shapes(picks.iter().map(|pick| pick.indices.shape())).ok_or_else(mismatch)?;
        let shifts = Array::zeros(DType::Int64, &shape)?;
        for pick in picks.iter().filter(|_| shifts.size() > 0) {
            let (extent, stride) = (source.shape[pick.view_axis], source.strides[pick.view_axis] as i64);
            let indices = pick.indices.broadcast_to(&shape).ok_or_else(mismatch)?.packed(DType::Int64)?;
            let mut bytes = shifts.write()?;
            for (shift, &index) in bytemuck::cast_slice_mut::<u8, i64>(&mut bytes).iter_mut().zip(&*indices.elements()?)
            {
                *shift += resolve_index(index, pick.axis, extent)? as i64 * stride;
            }
        }
        let kept = || (0..source.ndim()).filter(|&axis| picks.iter().all(|pick| pick.view_axis != axis));
        let (block_shape, strides) = kept().map(|axis| (source.shape[axis], source.strides[axis])).unzip();
        Ok(Self { block: source.relaid(source.offset, block_shape, strides), source, shifts, leading })
    }

    /// How many blocks are picked.
    pub fn count(&self) -> usize {
        self.shifts.size()
    }

    /// For each axis of the result, its place when the index arrays' axes come first.
    fn result_order(&self) -> Vec<usize> {
        let (picked, leading) = (self.shifts.ndim(), self.leading);
        (picked..picked + leading).chain(0..picked).chain(picked + leading..picked + self.block.ndim()).collect()
    }

    /// An array for the blocks, one after another, and its view with the axes in the result's order.
    fn buffer(&self, dtype: DType) -> Result<(Array, Array)> {
        let blocks = Array::zeros(dtype, &[self.shifts.shape(), self.block.shape()].concat())?;
        let result = blocks.permute(&self.result_order());
        Ok((blocks, result))
    }

    pub fn gather(&self) -> Result<Array> {
        let bytes = self.source.read()?;
        let (blocks, result) = self.buffer(self.source.dtype)?;
        if blocks.size() > 0 {
            let mut walk = Walk::new(&self.block);
            for (block, &shift) in blocks.write()?.chunks_mut(self.block.nbytes()).zip(&*self.shifts.elements::<i64>()?)
            {
                walk.gather(&bytes, shift as isize, block);
            }
        }
        Ok(result)
    }

    /// Where an element is picked twice, the later value stays.
    pub fn scatter(&self, values: &Array) -> Result<()> {
        let blocks = self.arrange(values, self.source.dtype)?;
        if blocks.size() > 0 {
            let (mut walk, mut bytes) = (Walk::new(&self.block), self.source.write()?);
            for (block, &shift) in blocks.read()?.chunks(self.block.nbytes()).zip(&*self.shifts.elements::<i64>()?) {
                walk.scatter(&mut bytes, shift as isize, block);
            }
        }
        Ok(())
    }

    /// `values` broadcast to the result's shape, and copied in the order of [`Picked::positions`].
    pub fn arrange(&self, values: &Array, dtype: DType) -> Result<Array> {
        let (blocks, result) = self.buffer(dtype)?;
        let stretched = values.stretch_for_assignment(result.shape()).map_err(|_| {
            Error::value(format!(
                "shape mismatch: value array of shape {} could not be broadcast to indexing result of shape {}",
                show_shape(values.shape()),
                show_shape(result.shape())
            ))
        })?;
        result.assign(&stretched)?;
        Ok(blocks)
    }

    /// The byte position of every picked element.
    pub fn positions(&self) -> Result<impl Iterator<Item = usize>> {
        let block = move |shift: i64| {
            (0..self.block.size()).map(move |flat| self.block.flat_position(flat).wrapping_add_signed(shift as isize))
        };
        Ok(self.shifts.to_vec::<i64>()?.into_iter().flat_map(block))
    }
}
