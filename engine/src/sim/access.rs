//! Loads, stores and atomics: where each lane goes, whether it may, and what it does there.

use super::group::Shared;
use super::lanes::{self, Lanes, Mask, Register, Registers, WIDTH, each, select};
use super::machine::{Flow, Halt, Machine};
use super::memory::{self, Bytes, Home, read_sized};
use super::observer::Accessed;
use super::program::{Atomic, Axis, Site};
use super::wave::{Wave, gather};
use super::wording;
use crate::scalar::{DType, signed_value};
use crate::source::limits;

type Offsets = [usize; WIDTH];

/// Under a seeded schedule, one access in this many lets some of its lanes fall behind.
const SPLIT_ODDS: u64 = 3;

/// The bytes that the lanes of an access reach.
struct Reach {
    offsets: Offsets,
    /// Lanes that leave an axis or the region.
    outside: Mask,
    /// Lanes whose computed index counted from the end.
    wrapped: Mask,
    is_uniform: bool,
}

impl Machine<'_> {
    pub fn load(&mut self, group: &mut Shared, wave: &mut Wave, index: u32, target: Register) -> Flow {
        let site = &self.program.sites[index as usize];
        let mut reach = Reach::EMPTY;
        if !self.admit(group, wave, site, &mut reach)? {
            return Ok(());
        }
        let bytes = match &self.program.regions[site.region].home {
            Home::Global => self.globals[site.region].get(),
            Home::Local | Home::Private => &group.memory[site.region],
            Home::Constant(bytes) => bytes,
        };
        let (mask, offsets) = (wave.active.mask, &reach.offsets);
        let values = wave.registers.open(target, mask);
        match site.dtype.size() {
            _ if site.dtype == DType::Bool => each(mask, |lane| values[lane] = u64::from(bytes[offsets[lane]] != 0)),
            4 => each(
                mask,
                #[inline(always)]
                |lane| values[lane] = read_sized::<4>(bytes, offsets[lane]),
            ),
            8 => each(
                mask,
                #[inline(always)]
                |lane| values[lane] = read_sized::<8>(bytes, offsets[lane]),
            ),
            size => each(mask, |lane| values[lane] = memory::read(bytes, offsets[lane], size)),
        }
        if reach.is_uniform {
            wave.registers.agree(target, mask);
        }
        let values = wave.registers.get(target);
        self.announce(group, wave, index, offsets, values, values);
        wave.go_to(wave.active.pc + 1);
        Ok(())
    }

    pub fn store(&mut self, group: &mut Shared, wave: &mut Wave, index: u32, value: Register) -> Flow {
        let site = &self.program.sites[index as usize];
        let mut reach = Reach::EMPTY;
        if !self.admit(group, wave, site, &mut reach)? {
            return Ok(());
        }
        let (mask, offsets, after) = (wave.active.mask, &reach.offsets, wave.registers.get(value));
        let bytes = self.writable(group, site)?;
        let mut before = [0; WIDTH];
        match site.dtype.size() {
            1 => exchange::<1>(bytes, mask, offsets, &mut before, after),
            2 => exchange::<2>(bytes, mask, offsets, &mut before, after),
            4 => exchange::<4>(bytes, mask, offsets, &mut before, after),
            _ => exchange::<8>(bytes, mask, offsets, &mut before, after),
        }
        self.count_changes(mask, &before, after);
        self.announce(group, wave, index, offsets, &before, after);
        wave.go_to(wave.active.pc + 1);
        Ok(())
    }

    pub fn atomic(&mut self, group: &mut Shared, wave: &mut Wave, atomic: &Atomic) -> Flow {
        let site = &self.program.sites[atomic.site as usize];
        let mut reach = Reach::EMPTY;
        if !self.admit(group, wave, site, &mut reach)? {
            return Ok(());
        }
        let (mask, size) = (wave.active.mask, site.dtype.size());
        let (operand, expected) = (wave.registers.get(atomic.operand), wave.registers.get(atomic.expected));
        let bytes = self.writable(group, site)?;
        let (mut before, mut after) = ([0; WIDTH], [0; WIDTH]);
        for lane in lanes::lanes(mask) {
            before[lane] = memory::read(bytes, reach.offsets[lane], size);
            after[lane] = atomic.op.eval(site.dtype, before[lane], operand[lane], expected[lane]);
            memory::write(bytes, reach.offsets[lane], size, after[lane]);
        }
        self.count_changes(mask, &before, &after);
        self.announce(group, wave, atomic.site, &reach.offsets, &before, &after);
        wave.registers.set(atomic.target, mask, &before);
        wave.go_to(wave.active.pc + 1);
        Ok(())
    }

    fn writable<'b>(&'b mut self, group: &'b mut Shared, site: &Site) -> Flow<&'b mut [u8]> {
        match (&self.program.regions[site.region].home, self.globals.get_mut(site.region)) {
            (Home::Global, Some(Bytes::Writable(bytes))) => Ok(bytes),
            (Home::Local | Home::Private, _) => Ok(&mut group.memory[site.region]),
            (Home::Global | Home::Constant(_), _) => {
                self.fault.get_or_insert(wording::read_only(self.program, site));
                Err(Halt)
            }
        }
    }

    #[inline(always)]
    fn count_changes(&mut self, mask: Mask, before: &Lanes, after: &Lanes) {
        let mut difference = 0;
        each(mask, |lane| difference |= before[lane] ^ after[lane]);
        self.progress.changes += u64::from(difference != 0);
        self.progress.advances += u64::from(difference != 0);
    }

    #[inline(always)]
    fn announce(&mut self, group: &Shared, wave: &Wave, index: u32, offsets: &Offsets, before: &Lanes, after: &Lanes) {
        let (site, mask) = (&self.program.sites[index as usize], wave.active.mask);
        let access = Accessed { group: &group.id, wave, mask, site_index: index, site, offsets, before, after };
        for observer in &mut self.observers {
            observer.accessed(&access);
        }
    }

    /// Finds where the active lanes go. If that changes which lanes are active, they must try again.
    fn admit(&mut self, group: &Shared, wave: &mut Wave, site: &Site, reach: &mut Reach) -> Flow<bool> {
        let (region, mask) = (&self.program.regions[site.region], wave.active.mask);
        if let Some(dice) = &mut self.progress.dice
            && region.is_written
            && region.home != Home::Private
            && wave.calls.is_empty()
            && dice.below(SPLIT_ODDS) == 0
        {
            let strand = wave.withdraw(mask & dice.below(1 << WIDTH) as Mask);
            if strand.mask != 0 {
                gather(&mut wave.yielded, strand);
            }
            return Ok(false);
        }
        reach.find(site, region.bytes, &wave.registers, mask);
        if reach.outside != 0 {
            return self.stop_strays(group, wave, site, reach.outside).map(|()| false);
        }
        if region.home == Home::Private {
            each(mask, |lane| reach.offsets[lane] += (wave.first_item() as usize + lane) * region.bytes);
            reach.is_uniform = false;
        }
        self.remark(group, wave, reach.wrapped, wording::NEGATIVE_INDEX);
        Ok(true)
    }

    /// Ends the lanes that are out of bounds. The others go on for a while, to count those that share their fate.
    #[cold]
    fn stop_strays(&mut self, group: &Shared, wave: &mut Wave, site: &Site, outside: Mask) -> Flow {
        let (program, lane) = (self.program, lanes::first(outside));
        if self.fault.is_none() {
            let value = |register: Register| wave.registers.get(register)[lane];
            let axis = |axis: &Axis| (index_value(axis.index_type, value(axis.index)), int(value(axis.extent)));
            let axes: Vec<_> = site.axes.iter().map(axis).collect();
            self.fault = Some(wording::out_of_bounds(program, site, &axes, group.side(wave, lane)));
            self.observers.iter_mut().for_each(|observer| observer.faulted());
            self.budget = self.budget.min(self.progress.work + limits::WORK_AFTER_FAULT);
        }
        if let Some(fault) = self.fault.as_mut().filter(|fault| fault.is_on_line(program, program.line(site.pc))) {
            fault.count += u64::from(outside.count_ones());
        }
        if !wave.calls.is_empty() {
            return Err(Halt);
        }
        self.retire(group, wave, outside);
        Ok(())
    }
}

#[inline(always)]
fn exchange<const SIZE: usize>(bytes: &mut [u8], mask: Mask, offsets: &Offsets, before: &mut Lanes, after: &Lanes) {
    each(
        mask,
        #[inline(always)]
        |lane| {
            before[lane] = read_sized::<SIZE>(bytes, offsets[lane]);
            memory::write(bytes, offsets[lane], SIZE, after[lane]);
        },
    );
}

#[inline(always)]
fn int(bits: u64) -> i64 {
    (bits as i32).into()
}

fn index_value(dtype: DType, bits: u64) -> i128 {
    if dtype.is_signed() { signed_value(dtype, bits).into() } else { bits.into() }
}

impl Reach {
    const EMPTY: Reach = Reach { offsets: [0; WIDTH], outside: 0, wrapped: 0, is_uniform: false };

    #[inline(always)]
    fn find(&mut self, site: &Site, region_bytes: usize, registers: &Registers, mask: Mask) {
        // A cell's number has a part that all lanes share and one of each lane's own.
        let (mut shared, mut own, mut is_uniform) = (0_i64, [0_u64; WIDTH], true);
        match registers.uniform(site.base, mask) {
            Some(base) => shared = int(base),
            None => {
                let base = registers.get(site.base);
                each(mask, |lane| own[lane] = int(base[lane]) as u64);
                is_uniform = false;
            }
        }
        for axis in &site.axes {
            if let (Some(extent), Some(stride)) =
                (registers.uniform(axis.extent, mask), registers.uniform(axis.stride, mask))
            {
                // An index that is within the extent has the same bits whatever its type.
                let (extent, stride, indices) = (int(extent).max(0) as u64, int(stride), registers.get(axis.index));
                match registers.uniform(axis.index, mask) {
                    Some(index) if index < extent => {
                        shared = shared.wrapping_add(index as i64 * stride);
                        continue;
                    }
                    None if all_below(mask, indices, extent) => {
                        // Few processors multiply vectors of 64 bits.
                        match stride {
                            1 => each(mask, |lane| own[lane] = own[lane].wrapping_add(indices[lane])),
                            _ => each(mask, |lane| {
                                own[lane] = own[lane].wrapping_add((indices[lane] as i64 * stride) as u64);
                            }),
                        }
                        is_uniform = false;
                        continue;
                    }
                    _ => {}
                }
            }
            self.add_carefully(axis, registers, mask, &mut own);
            is_uniform = false;
        }
        let shift = site.dtype.size().trailing_zeros();
        let start = (site.origin as i64).wrapping_add(shared << shift) as u64;
        let bytes = &mut own;
        lanes::every(|lane| bytes[lane] = start.wrapping_add(bytes[lane] << shift));
        let end = (region_bytes as u64 + 1).saturating_sub(1 << shift);
        if !all_below(mask, bytes, end) {
            self.outside |= select(mask, |lane| bytes[lane] >= end);
        }
        lanes::every(|lane| self.offsets[lane] = bytes[lane] as usize);
        self.is_uniform = is_uniform;
    }

    #[inline(never)]
    fn add_carefully(&mut self, axis: &Axis, registers: &Registers, mask: Mask, own: &mut Lanes) {
        let [indices, extents, strides] =
            [axis.index, axis.extent, axis.stride].map(|register| registers.get(register));
        for lane in lanes::lanes(mask) {
            let (mut index, extent) = (index_value(axis.index_type, indices[lane]), i128::from(int(extents[lane])));
            if index < 0 && axis.wraps {
                index += extent;
                self.wrapped |= Mask::from(axis.is_computed) << lane;
            }
            if (0..extent).contains(&index) {
                own[lane] = own[lane].wrapping_add((index as i64 * int(strides[lane])) as u64);
            } else {
                self.outside |= 1 << lane;
            }
        }
    }
}

/// Whether each value in `mask` is below `bound`, which is under 2^63. Sign bits vectorise where comparisons do not.
#[inline(always)]
fn all_below(mask: Mask, values: &Lanes, bound: u64) -> bool {
    let (last, mut signs) = (bound.wrapping_sub(1), 0);
    each(mask, |lane| signs |= values[lane] | last.wrapping_sub(values[lane]));
    (signs as i64) >= 0
}
