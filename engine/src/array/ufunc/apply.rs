//! Applies a ufunc to broadcast operands, or to scalars.

use bytemuck::{bytes_of, bytes_of_mut, cast_slice};

use super::{Plan, Ufunc, casts_within_kind};
use crate::array::chunks::{Reader, Writer, chunk_lengths};
use crate::array::shape::{broadcast_shapes, checked_size, show_shape};
use crate::array::{Array, Error, Result};
use crate::scalar::{DType, Kind, Scalar};

/// Something that NumPy would give a `RuntimeWarning` for. It prints as that warning begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Trouble {
    #[strum(to_string = "divide by zero")]
    DivideByZero,
    #[strum(to_string = "overflow")]
    Overflow,
    #[strum(to_string = "invalid value")]
    Invalid,
}

/// The kinds of [`Trouble`] that one application met, a bit each.
#[derive(Clone, Copy, Default)]
pub struct Troubles(pub u8);

impl Troubles {
    fn add(&mut self, trouble: Trouble) {
        self.0 |= 1 << trouble as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = Trouble> {
        [Trouble::DivideByZero, Trouble::Overflow, Trouble::Invalid]
            .into_iter()
            .filter(move |&kind| self.0 >> kind as u8 & 1 == 1)
    }
}

/// Views of `operands` that all have one shape.
pub fn broadcast_operands(operands: &[Array]) -> Result<Vec<Array>> {
    let mismatch = || {
        let shapes: String = operands.iter().map(|operand| show_shape(operand.shape()) + " ").collect();
        Error::value(format!("operands could not be broadcast together with shapes {shapes}"))
    };
    let shape = broadcast_shapes(operands.iter().map(Array::shape)).ok_or_else(mismatch)?;
    checked_size(&shape, DType::Complex128.size())?;
    operands.iter().map(|operand| operand.broadcast_to(&shape).ok_or_else(mismatch)).collect()
}

/// `where(condition, chosen, otherwise)`.
pub fn select(condition: &Array, chosen: &Array, otherwise: &Array) -> Result<Array> {
    fn choose<const N: usize>(flags: &[u8], chosen: &[u8], out: &mut [u8]) {
        for ((slot, element), &flag) in out.as_chunks_mut::<N>().0.iter_mut().zip(chosen.as_chunks().0).zip(flags) {
            *slot = std::hint::select_unpredictable(flag != 0, *element, *slot);
        }
    }
    let dtype = chosen.dtype().promote(otherwise.dtype());
    let views = broadcast_operands(&[condition.clone(), chosen.clone(), otherwise.clone()])?;
    let bytes = [views[0].read()?, views[1].read()?];
    let (mut flags, mut chosen) = (Reader::new(&views[0], DType::Bool), Reader::new(&views[1], dtype));
    let choose = match dtype.size() {
        1 => choose::<1>,
        2 => choose::<2>,
        4 => choose::<4>,
        8 => choose::<8>,
        _ => choose::<16>,
    };
    let result = views[2].copy_as(dtype)?;
    for chunk in result.write()?.chunks_mut(crate::array::chunks::CHUNK * dtype.size()) {
        let count = chunk.len() / dtype.size();
        choose(flags.next(&bytes[0], count), chosen.next(&bytes[1], count), chunk);
    }
    Ok(result)
}

impl Ufunc {
    /// Computes into `out`, or else into a new array. There must be as many operands as the function takes.
    pub fn apply(self, operands: &[Array], out: Option<&Array>) -> Result<(Array, Troubles)> {
        let dtypes: Vec<DType> = operands.iter().map(Array::dtype).collect();
        if self.compares_mixed_signs(&dtypes) {
            let answers = self.compare_mixed_signs(operands)?;
            return match out {
                Some(_) => Self::LogicalAnd.apply(&[answers.clone(), answers], out),
                None => Ok((answers, Troubles::default())),
            };
        }
        let plan = self.plan(&dtypes)?;
        operands.iter().try_for_each(|operand| operand.storage().fetch())?;
        if self == Self::Power && plan.result.is_signed() {
            refuse_negative_powers(&operands[1])?;
        }
        let (mut views, out) = match out {
            Some(out) => (self.views_for(operands, out, plan.result)?, out.clone()),
            None => {
                let views = broadcast_operands(operands)?;
                let out = new_result(plan.result, views[0].shape(), operands)?;
                (views, out)
            }
        };
        let mut target = out.clone();
        if out.is_column_major() {
            target = out.transpose();
            views = views.iter().map(Array::transpose).collect();
        }
        let troubles = self.run(plan, &views, Writer::new(&target, plan.inner.gives, plan.result), &target)?;
        Ok((out, troubles))
    }

    /// The operands stretched to the shape of `out`, and copied if writing it could spoil them.
    fn views_for(self, operands: &[Array], out: &Array, result: DType) -> Result<Vec<Array>> {
        if !casts_within_kind(result, out.dtype()) {
            return Err(Error::wrong_type(format!(
                "Cannot cast ufunc '{self}' output from dtype('{result}') to dtype('{}') with casting rule 'same_kind'",
                out.dtype()
            )));
        }
        let mut views = broadcast_operands(&[operands, std::slice::from_ref(out)].concat())?;
        if let Some(stretched) = views.pop().filter(|stretched| stretched.shape() != out.shape()) {
            return Err(Error::value(format!(
                "non-broadcastable output operand with shape {} doesn't match the broadcast shape {}",
                show_shape(out.shape()),
                show_shape(stretched.shape())
            )));
        }
        for view in &mut views {
            if view.may_overlap(out) && !view.same_elements(out) {
                *view = view.copy()?;
            }
        }
        Ok(views)
    }

    fn run(self, plan: Plan, views: &[Array], mut writer: Writer, out: &Array) -> Result<Troubles> {
        let inner = plan.inner;
        // An operand in the output's own storage is read through the output's borrow.
        let mut borrows = Vec::new();
        for view in views {
            let bytes = view.read()?;
            borrows.push((!view.storage().same_allocation(out.storage())).then_some(bytes));
        }
        let mut readers: Vec<Reader> = views.iter().map(|view| Reader::new(view, inner.takes)).collect();
        let mut out_bytes = out.write()?;
        let mut troubles = Troubles::default();
        for count in chunk_lengths(out.size()) {
            let mut chunks: [&[u8]; 2] = [&[], &[]];
            for ((chunk, reader), bytes) in chunks.iter_mut().zip(&mut readers).zip(&borrows) {
                *chunk = match bytes {
                    Some(bytes) => reader.next(bytes, count),
                    None => reader.next_copied(&out_bytes, count),
                };
            }
            let (a, b) = (chunks[0], chunks[views.len() - 1]);
            writer.put(&mut out_bytes, count, &mut |results| {
                inner.run(a, b, results);
                self.find_troubles(plan, a, b, results, &mut troubles);
            });
        }
        Ok(troubles)
    }

    /// The same for single values, with no allocation. A function of one operand is given it twice.
    pub fn on_scalars(self, a: Scalar, b: Scalar) -> Result<(Scalar, Troubles)> {
        let dtypes = [a.dtype(), b.dtype()];
        if self.compares_mixed_signs(&dtypes) {
            let order = a.to_integer().cmp(&b.to_integer()) as i64;
            return self.on_scalars(order.into(), 0i64.into());
        }
        let plan = self.plan(&dtypes)?;
        if self == Self::Power && plan.result.is_signed() && b.to_f64() < 0.0 {
            return Err(negative_power());
        }
        let (takes, gives) = (plan.inner.takes, plan.inner.gives);
        let [x, y] = [a, b].map(|operand| operand.cast(takes).parts());
        let (x, y) = (&bytes_of(&x)[..takes.size()], &bytes_of(&y)[..takes.size()]);
        let mut parts = [0u64; 2];
        let results = &mut bytes_of_mut(&mut parts)[..gives.size()];
        plan.inner.run(x, y, results);
        let mut troubles = Troubles::default();
        self.find_troubles(plan, x, y, results, &mut troubles);
        Ok((Scalar::from_parts(gives, parts).cast(plan.result), troubles))
    }

    /// Whether `result` is an integer that overflowed.
    pub fn wraps(self, a: Scalar, b: Scalar, result: Scalar) -> bool {
        let (Some(a), Some(b), true) = (a.to_integer(), b.to_integer(), result.dtype().is_integer()) else {
            return false;
        };
        match self {
            Self::Add => Some(a + b) != result.to_integer(),
            Self::Subtract => Some(a - b) != result.to_integer(),
            Self::Multiply => a.checked_mul(b) != result.to_integer(),
            _ => false,
        }
    }

    fn find_troubles(self, Plan { inner, result }: Plan, a: &[u8], b: &[u8], results: &[u8], troubles: &mut Troubles) {
        let divides = matches!(self, Self::FloorDivide | Self::Remainder | Self::Fmod);
        // The least size that becomes infinite when the loop's result is rounded.
        let ceiling = match result {
            DType::Float16 => 65520.0,
            DType::Float32 => f64::from(f32::MAX) + (1u128 << 103) as f64,
            _ => f64::INFINITY,
        };
        let lanes = [a, b, results];
        match inner.gives {
            DType::Int64 | DType::UInt64 if divides && cast_slice::<u8, u64>(b).contains(&0) => {
                troubles.add(Trouble::DivideByZero);
            }
            _ if inner.takes != inner.gives => {}
            DType::Float32 => {
                self.find_float_troubles(lanes.map(cast_slice), |x: f32| x.abs() < ceiling as f32, troubles)
            }
            DType::Float64 => self.find_float_troubles(lanes.map(cast_slice), |x: f64| x.abs() < ceiling, troubles),
            _ => {}
        }
    }

    fn find_float_troubles<T: Copy + Into<f64>>(
        self,
        [a, b, results]: [&[T]; 3],
        is_finite: impl Fn(T) -> bool,
        troubles: &mut Troubles,
    ) {
        if results.iter().fold(true, |all, &result| all & is_finite(result)) {
            return;
        }
        for ((&x, &y), &result) in a.iter().zip(b).zip(results) {
            let fits = is_finite(result);
            let [x, y, result]: [f64; 3] = [x, y, result].map(Into::into);
            if result.is_nan() && !x.is_nan() && !y.is_nan() {
                troubles.add(Trouble::Invalid);
            } else if !fits && x.is_finite() && y.is_finite() {
                let pole =
                    result.is_infinite() && (x == 0.0 || y == 0.0 || matches!(self, Self::Log1p | Self::Arctanh));
                troubles.add(if pole { Trouble::DivideByZero } else { Trouble::Overflow });
            }
        }
    }

    /// uint64 and signed integers promote to float64, which would compare large ones wrongly.
    fn compares_mixed_signs(self, dtypes: &[DType]) -> bool {
        self.is_comparison() && dtypes.contains(&DType::UInt64) && dtypes.iter().any(|d| d.kind() == Kind::Signed)
    }

    fn compare_mixed_signs(self, operands: &[Array]) -> Result<Array> {
        let signed = usize::from(operands[0].dtype() == DType::UInt64);
        let zero = Array::from_scalar(0i64.into())?;
        let negative = Self::Less.apply(&[operands[signed].clone(), zero], None)?.0;
        let mut stand_ins = [Scalar::from(0i64); 2];
        stand_ins[signed] = (-1i64).into();
        let if_negative = Array::from_scalar(self.on_scalars(stand_ins[0], stand_ins[1])?.0)?;
        let unsigned = [operands[0].packed(DType::UInt64)?, operands[1].packed(DType::UInt64)?];
        select(&negative, &if_negative, &self.apply(&unsigned, None)?.0)
    }
}

/// Like NumPy, keeps Fortran order when no operand has the other.
fn new_result(dtype: DType, shape: &[usize], operands: &[Array]) -> Result<Array> {
    if operands.iter().any(Array::is_column_major) && operands.iter().all(Array::is_f_contiguous) {
        let reversed: Vec<usize> = shape.iter().rev().copied().collect();
        return Ok(Array::zeros(dtype, &reversed)?.transpose());
    }
    Array::zeros(dtype, shape)
}

fn refuse_negative_powers(exponents: &Array) -> Result<()> {
    let mut negative = false;
    exponents.for_each_chunk(|chunk: &[i64]| negative |= chunk.iter().any(|&exponent| exponent < 0))?;
    if negative { Err(negative_power()) } else { Ok(()) }
}

fn negative_power() -> Error {
    Error::value("Integers to negative integer powers are not allowed.")
}
