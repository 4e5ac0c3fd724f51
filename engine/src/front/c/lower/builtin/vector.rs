//! Functions that make, convert, load, store and rearrange vectors. Most carry a type or a length in their name.

use crate::front::c::ast::Operator;
use crate::front::c::lower::Lowerer;
use crate::front::c::lower::operand::{Operand, Place};
use crate::front::c::types::{Qualified, Type, integer_like, promoted};
use crate::ir::Value;
use crate::scalar::{BinaryOp, CompareOp, DType, MathFn};
use crate::source::Result;

impl Lowerer<'_> {
    pub(super) fn on_vectors(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        let (verb, rest) = name.split_once('_').unwrap_or((name, ""));
        let (type_name, options) = rest.split_once('_').unwrap_or((rest, ""));
        let ty = self.named_type(type_name).map(|named| named.ty).filter(|ty| ty.numeric().is_some());
        match (verb, ty) {
            ("make", Some(ty)) if arguments.len() == 1 => self.convert(&arguments[0], &ty),
            ("make", Some(ty)) => self.assemble(&ty, arguments),
            ("as", Some(ty)) => self.exactly(name, arguments).and_then(|[value]| self.same_bits(value, &ty)),
            ("convert", Some(ty)) => {
                self.exactly(name, arguments).and_then(|[value]| self.convert_lanes(name, value, &ty, options))
            }
            _ if name.starts_with("vload") || name.starts_with("vstore") => return self.move_vector(name, arguments),
            _ => return self.across_lanes(name, arguments),
        }
        .map(Some)
    }

    fn same_bits(&mut self, value: &Operand, to: &Type) -> Result<Operand> {
        // A comparison's value is an `int`.
        let value = &if value.ty == Type::Scalar(DType::Bool) {
            self.convert(value, &Type::Scalar(DType::Int32))?
        } else {
            value.clone()
        };
        let (Some((from, _)), Some((dtype, count)), true) =
            (value.ty.numeric(), to.numeric(), value.ty.size() == to.size())
        else {
            return Err(self
                .mistyped(format!("`{}` and `{to}` differ in size", value.ty))
                .help(format!("`convert_{to}` converts the value, not its bits")));
        };
        let piece = from.bits().min(dtype.bits()).max(8);
        let [source, target] = [from, dtype].map(|dtype| integer_like(dtype, false));
        let wide = if source.size().max(target.size()) == 8 { DType::UInt64 } else { DType::UInt32 };
        let (given, mut lanes) = (value.numbers(), vec![]);
        for lane in 0..count as u32 {
            let mut bits = self.builder.bits(wide, 0);
            for at in (0..dtype.bits()).step_by(piece as usize) {
                let start = lane * dtype.bits() + at;
                let Some(&number) = given.get((start / from.bits()) as usize) else { continue };
                let word = self.builder.bitcast(number, source);
                let word = self.builder.cast(word, wide);
                let word = self.builder.binary_with(BinaryOp::Shr, word, (start % from.bits()).into());
                let word = self.builder.binary_with(BinaryOp::Shl, word, at.into());
                bits = self.builder.binary(BinaryOp::Or, bits, word);
            }
            let bits = self.builder.cast(bits, target);
            lanes.push(if dtype == DType::Bool {
                self.builder.cast(bits, dtype)
            } else {
                self.builder.bitcast(bits, dtype)
            });
        }
        Ok(self.numeric(&lanes))
    }

    /// `options` is such as `sat_rte`.
    fn convert_lanes(&mut self, name: &str, value: &Operand, to: &Type, options: &str) -> Result<Operand> {
        let (Some((from, _)), Some((dtype, _))) =
            (value.ty.numeric().filter(|&(_, lanes)| Some(lanes) == to.numeric().map(|to| to.1)), to.numeric())
        else {
            return Err(self
                .mistyped(format!("`{name}` does not work on `{}`", value.ty))
                .help("both types need the same number of components"));
        };
        let rounding = match options.trim_start_matches("sat").trim_start_matches('_') {
            "" => None,
            "rte" => Some(MathFn::Rint),
            "rtz" => Some(MathFn::Trunc),
            "rtp" => Some(MathFn::Ceil),
            "rtn" => Some(MathFn::Floor),
            _ => {
                return Err(self
                    .mistyped(format!("`{name}` has an ending other than `_sat`, `_rte`, `_rtz`, `_rtp` and `_rtn`")));
            }
        };
        if dtype.is_float() && rounding.is_some_and(|rounding| rounding != MathFn::Rint) {
            return Err(
                self.unsupported("a conversion to a float always rounds to nearest", "leave the rounding mode out")
            );
        }
        let mut lanes = value.numbers();
        for lane in &mut lanes {
            if let Some(rounding) = rounding.filter(|_| from.is_float() && dtype.is_integer()) {
                *lane = self.widened([*lane], |lowerer, [lane]| lowerer.builder.math(rounding, &[lane], false));
            }
            if options.starts_with("sat") && dtype.is_integer() {
                *lane = self.saturate(*lane, dtype);
            }
            *lane = self.cast_number(*lane, dtype);
        }
        Ok(self.numeric(&lanes))
    }

    /// An integer within the range of `to`.
    fn saturate(&mut self, value: Value, to: DType) -> Value {
        // The IR's cast of a float saturates already, but at 32 bits or more.
        let dtype = promoted(if self.builder.dtype(value).is_float() { to } else { self.builder.dtype(value) });
        let ((least, most), (floor, ceiling)) = (dtype.integer_range(), to.integer_range());
        let mut value = self.builder.cast(value, dtype);
        for (op, bound, is_needed) in [(BinaryOp::Max, floor, least < floor), (BinaryOp::Min, ceiling, most > ceiling)]
        {
            if is_needed {
                value = self.builder.binary_with(op, value, bound as i64);
            }
        }
        value
    }

    /// `vload4`, `vstore_half2` and their kin.
    fn move_vector(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        let stem = name.trim_end_matches("_rte");
        let verb = stem.trim_end_matches(|character: char| character.is_ascii_digit());
        let is_half = verb.ends_with("_half");
        let Some((_, count)) = Type::named(&format!("int{}", &stem[verb.len()..])).and_then(|ty| ty.numeric()) else {
            return Ok(None);
        };
        let (data, [offset, pointer]) = match verb {
            "vload" | "vload_half" | "vloada_half" => {
                self.exactly(name, arguments).map(|[offset, pointer]| (None, [offset, pointer]))?
            }
            "vstore" | "vstore_half" | "vstorea_half" => {
                self.exactly(name, arguments).map(|[data, offset, pointer]| (Some(data), [offset, pointer]))?
            }
            _ => return Ok(None),
        };
        let first = self.dereference(pointer)?;
        let Some((dtype, 1)) = first.holds.ty.numeric().filter(|&(dtype, _)| !is_half || dtype == DType::Float16)
        else {
            return Err(self.mistyped(format!("`{name}` does not work on `{}`", pointer.ty)));
        };
        let pitch = if verb.ends_with("a_half") { count.next_power_of_two() } else { count };
        let offset = self.scalar_as(offset, DType::Int64)?;
        let offset = self.builder.binary_with(BinaryOp::Mul, offset, pitch as i64);
        let address = self.advance(&first.address, offset, dtype.size() as u32);
        let place = Place { holds: Qualified { ty: Type::vector(dtype, count), ..first.holds }, address, ..first };
        let Some(data) = data else {
            let loaded = self.load(&place)?;
            let lanes = self.lanes_as(&loaded, if is_half { DType::Float32 } else { dtype }, count);
            return Ok(Some(self.numeric(&lanes)));
        };
        let data = if is_half {
            self.convert_lanes(name, data, &place.holds.ty, "")?
        } else {
            self.convert(data, &place.holds.ty)?
        };
        self.store(&place, &data).map(|()| Some(Operand::VOID))
    }

    fn across_lanes(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        if !["any", "all", "dot", "shuffle", "shuffle2"].contains(&name) {
            return Ok(None);
        }
        if let Some(other) = arguments.iter().find(|argument| argument.ty.numeric().is_none()) {
            return Err(self.mistyped(format!("`{name}` does not work on `{}`", other.ty)));
        }
        Ok(Some(match name {
            "dot" => {
                let products = self
                    .exactly(name, arguments)
                    .and_then(|[a, b]| self.binary(Operator::Arithmetic(BinaryOp::Mul), a, b))?;
                let add = |sum, lane| {
                    self.widened([sum, lane], |lowerer, [sum, lane]| lowerer.builder.binary(BinaryOp::Add, sum, lane))
                };
                let sum = products.numbers().into_iter().reduce(add);
                self.numeric(sum.as_slice())
            }
            "shuffle" => self.exactly(name, arguments).and_then(|[from, mask]| self.shuffle(&from.numbers(), mask))?,
            "shuffle2" => {
                let [first, second, mask] = self.exactly(name, arguments)?;
                let second = self.convert(second, &first.ty)?;
                self.shuffle(&[first.numbers(), second.numbers()].concat(), mask)?
            }
            _ => {
                let [mask] = self.exactly(name, arguments)?;
                let mut verdict = self.builder.constant(name == "all");
                for lane in mask.numbers() {
                    let is_set = self.top_bit(lane);
                    verdict =
                        self.builder.binary(if name == "all" { BinaryOp::And } else { BinaryOp::Or }, verdict, is_set);
                }
                self.numeric(&[verdict])
            }
        }))
    }

    fn shuffle(&mut self, from: &[Value], mask: &Operand) -> Result<Operand> {
        self.spend(from.len() * mask.parts.len())?;
        let mut lanes = self.lanes_as(mask, DType::UInt32, mask.parts.len());
        for lane in &mut lanes {
            let wanted = self.builder.binary_with(BinaryOp::And, *lane, from.len().next_power_of_two() as i64 - 1);
            *lane = from[0];
            for (position, &candidate) in from.iter().enumerate().skip(1) {
                let is_wanted = self.builder.compare_with(CompareOp::Eq, wanted, position as i64);
                *lane = self.builder.select(is_wanted, candidate, *lane);
            }
        }
        Ok(self.numeric(&lanes))
    }
}
