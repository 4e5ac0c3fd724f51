//! The 32 lanes of a wave, and its registers.

pub(super) const WIDTH: usize = 32;

/// A set of lanes.
pub(super) type Mask = u32;

/// The bits of one value in each lane.
pub(super) type Lanes = [u64; WIDTH];

pub(super) type Register = u32;

/// The members of `mask`, lowest first.
#[inline(always)]
pub(super) fn lanes(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = (mask != 0).then(|| first(mask));
            mask &= mask.wrapping_sub(1);
            lane
        },
    )
}

/// The lowest member of a mask that has one.
#[inline(always)]
pub(super) fn first(mask: Mask) -> usize {
    mask.trailing_zeros() as usize % WIDTH
}

/// Visits the members of `mask`, lowest first. A full mask gets a loop that vectorises.
#[inline(always)]
pub(super) fn each(mut mask: Mask, mut visit: impl FnMut(usize)) {
    if mask == Mask::MAX {
        return every(visit);
    }
    while mask != 0 {
        visit(first(mask));
        mask &= mask - 1;
    }
}

/// Visits all lanes. No iterator, because unoptimised test builds spend their time here.
#[inline(always)]
pub(super) fn every(mut visit: impl FnMut(usize)) {
    let mut lane = 0;
    while lane < WIDTH {
        visit(lane);
        lane += 1;
    }
}

/// The members of `mask` that pass `test`.
#[inline(always)]
pub(super) fn select(mask: Mask, mut test: impl FnMut(usize) -> bool) -> Mask {
    let mut passed = 0;
    each(
        mask,
        #[inline(always)]
        |lane| passed |= Mask::from(test(lane)) << lane,
    );
    passed
}

/// A wave's values. A write never touches a lane that is elsewhere in the kernel.
#[derive(Clone)]
pub(super) struct Registers {
    values: Vec<Lanes>,
    /// For each register, lanes that are known to hold one value, which is then computed on once.
    agreeing: Vec<Mask>,
    /// Lanes that have a work-item. The others hold rubbish.
    present: Mask,
}

impl Registers {
    pub fn new(count: usize, present: Mask) -> Registers {
        Registers { values: vec![[0; WIDTH]; count], agreeing: vec![Mask::MAX; count], present }
    }

    #[inline(always)]
    pub fn get(&self, register: Register) -> &Lanes {
        &self.values[register as usize]
    }

    #[inline(always)]
    pub fn agreeing(&self, register: Register) -> Mask {
        self.agreeing[register as usize]
    }

    /// The value that all of `mask` is known to hold.
    #[inline(always)]
    pub fn uniform(&self, register: Register, mask: Mask) -> Option<u64> {
        if mask & !self.agreeing(register) == 0 { Some(self.get(register)[first(mask)]) } else { None }
    }

    /// The lanes of `mask` whose value is not zero.
    #[inline(always)]
    pub fn truth(&self, register: Register, mask: Mask) -> Mask {
        match self.uniform(register, mask) {
            Some(0) => 0,
            Some(_) => mask,
            None => {
                let values = self.get(register);
                select(mask, |lane| values[lane] != 0)
            }
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, register: Register, mask: Mask, bits: u64) {
        let values = &mut self.values[register as usize];
        each(if mask == self.present { Mask::MAX } else { mask }, |lane| values[lane] = bits);
        self.agree(register, mask);
    }

    /// A register in which the caller will write the lanes of `mask`.
    #[inline(always)]
    pub fn open(&mut self, register: Register, mask: Mask) -> &mut Lanes {
        self.agreeing[register as usize] &= !mask;
        &mut self.values[register as usize]
    }

    /// Notes that the lanes of `mask` hold one value.
    #[inline(always)]
    pub fn agree(&mut self, register: Register, mask: Mask) {
        self.agreeing[register as usize] = mask;
    }

    /// A target and its operands, if the whole of it may be written while they are read. That saves a copy.
    #[inline(always)]
    pub fn open_beside(
        &mut self,
        target: Register,
        mask: Mask,
        [a, b, c]: [Register; 3],
    ) -> Option<(&mut Lanes, [&Lanes; 3])> {
        if mask != self.present || a == target || b == target || c == target {
            return None;
        }
        self.agreeing[target as usize] &= !mask;
        let (below, rest) = self.values.split_at_mut(target as usize);
        let (lanes, above) = rest.split_first_mut()?;
        let (below, above) = (&*below, &*above);
        Some((lanes, [beside(below, above, a), beside(below, above, b), beside(below, above, c)]))
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, mask: Mask, new: &Lanes) {
        let values = &mut self.values[register as usize];
        if mask == self.present {
            *values = *new;
        } else {
            each(mask, |lane| values[lane] = new[lane]);
        }
        self.agreeing[register as usize] &= !mask;
    }
}

/// A register of those below and above one that is missing.
#[inline(always)]
fn beside<'a>(below: &'a [Lanes], above: &'a [Lanes], register: Register) -> &'a Lanes {
    let index = register as usize;
    if index < below.len() { &below[index] } else { &above[index - below.len() - 1] }
}
