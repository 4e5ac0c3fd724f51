//! `numpy.random`: the native stream of draws. `RandomState` and `Generator` are written over it in Python.

use std::cell::RefCell;
use std::rc::Rc;

use num_bigint::{BigInt, Sign};

use super::convert::{Shape, as_array_of};
use super::scalar::python_number;
use crate::array::Array;
use crate::array::random::{Distribution, Generator};
use crate::array::shape::{broadcast_shapes, show_shape};
use crate::host::{Args, Error, Module, NativeClass, Object, Result, Value, Vm, class, method};
use crate::scalar::DType;

pub(super) static RANDOM: Module =
    Module::new("numpy.random", "Random numbers; seeded streams equal NumPy's.", &[&[class("_Stream", &STREAM)]])
        .with_python(&[include_str!("python/random.py")]);

struct Stream(RefCell<Generator>);

impl Object for Stream {
    fn class(&self) -> &'static NativeClass {
        &STREAM
    }
}

static STREAM: NativeClass = NativeClass::new(
    "numpy.random._Stream",
    "",
    &[&[
        method("copy()", "", |_, args| Ok(Value::object(Stream(args.this::<Stream>()?.0.clone())))),
        method("draw(distribution, size, a=0.0, b=0.0)", "", draw),
        method("single(normal, size)", "", |vm, args| {
            let (normal, size): (bool, Option<Shape>) = args.unpack(vm)?;
            let next = if normal { Generator::standard_normal_f32 } else { Generator::uniform_f32 };
            let stream = args.this::<Stream>()?;
            let generator = &mut *stream.0.borrow_mut();
            let shape = size.as_ref().map_or(&[][..], |size| &size.0);
            finish(Array::build(shape, |slots: &mut [f32]| slots.fill_with(|| next(generator)))?, size.is_some())
        }),
        method("integers(low, high, size, dtype)", "", integers),
        method("permutation(count)", "", |vm, args| {
            let count = args.get(vm, 0)?;
            let stream = args.this::<Stream>()?;
            Ok(Array::build(&[count], |order| stream.0.borrow_mut().permutation(order))?.into())
        }),
        method("distinct(population, count)", "", |vm, args| {
            let (population, count): (u64, usize) = args.unpack(vm)?;
            if count as u64 > population {
                return Err(Error::value_error("Cannot take a larger sample than population when replace is False"));
            }
            Error::check_items(count)?;
            Ok(Array::from_slice(&args.this::<Stream>()?.0.borrow_mut().sample_distinct(population, count))?.into())
        }),
    ]],
)
.constructor("_Stream(legacy, seed)", |vm, args| {
    let (legacy, seed): (bool, Value) = args.unpack(vm)?;
    Ok(Value::object(Stream(RefCell::new(seeded(vm, legacy, &seed)?))))
});

/// How many streams have been made with no seed. Their seeds differ from each other and from run to run.
#[derive(Default)]
struct Unseeded(u32);

fn seeded(vm: &mut Vm, legacy: bool, seed: &Value) -> Result<Generator> {
    if seed.is_none() {
        let now = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default();
        let made = &mut vm.state::<Unseeded>().0;
        *made = made.wrapping_add(1);
        let key = [now.as_secs() as u32, now.subsec_nanos(), *made];
        return Ok(if legacy { Generator::legacy_from_key(&key) } else { Generator::modern(&key) });
    }
    let is_single = !vm.is_iterable(seed);
    let numbers = if is_single { vec![seed.clone()] } else { vm.collect(seed)? };
    let mut words = Vec::new();
    for number in &numbers {
        match BigInt::to_u32_digits(&vm.big_int(number)?) {
            (Sign::NoSign, _) => words.push(0),
            (Sign::Plus, digits) if !legacy || digits.len() == 1 => words.extend(digits),
            _ if legacy => return Err(Error::value_error("Seed must be between 0 and 2**32 - 1")),
            _ => return Err(Error::value_error("expected non-negative integer")),
        }
    }
    match *words {
        _ if !legacy => Ok(Generator::modern(&words)),
        [] => Err(Error::value_error("Seed must be non-empty")),
        [word] if is_single => Ok(Generator::legacy(word)),
        _ => Ok(Generator::legacy_from_key(&words)),
    }
}

/// With no `size` and no axes, a draw is a Python number.
fn finish(result: Array, sized: bool) -> Result<Value> {
    Ok(if sized || result.ndim() > 0 { result.into() } else { python_number(result.get(&[])?) })
}

/// The result's shape, and two parameters to cycle through: one value each, or one for every element.
fn parameters(size: Option<&Shape>, given: [Array; 2]) -> Result<(Vec<usize>, [Array; 2])> {
    let mismatch = || {
        let shapes = given.each_ref().map(|parameter| show_shape(parameter.shape())).join(" and ");
        Error::value_error(format!(
            "shape mismatch: parameters of shapes {shapes} cannot be broadcast to a single shape"
        ))
    };
    let shape = size
        .map(|size| size.0.clone())
        .or_else(|| broadcast_shapes(given.iter().map(Array::shape)))
        .ok_or_else(mismatch)?;
    if given.iter().all(|parameter| parameter.ndim() == 0) {
        return Ok((shape, given));
    }
    let [first, second] = given.each_ref().map(|parameter| parameter.broadcast_to(&shape).ok_or_else(mismatch));
    Ok((shape, [first?, second?]))
}

fn draw(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (name, size, first, second): (Rc<str>, Option<Shape>, Array, Array) = args.unpack(vm)?;
    let distribution: Distribution = name.parse().map_err(|_| Error::value_error(format!("no distribution {name}")))?;
    let (shape, [first, second]) = parameters(size.as_ref(), [first, second])?;
    let (first, second) = (first.to_vec::<f64>()?, second.to_vec::<f64>()?);
    if let Some(complaint) = first.iter().zip(&second).find_map(|(&a, &b)| distribution.complaint(a, b)) {
        return Err(Error::value_error(complaint));
    }
    let stream = args.this::<Stream>()?;
    let generator = &mut *stream.0.borrow_mut();
    let dtype = if distribution.gives_counts() { DType::Int64 } else { DType::Float64 };
    let result = Array::generate(dtype, &shape, |done, chunk: &mut [f64]| match (distribution, &*first, &*second) {
        (Distribution::Uniform, &[low], &[high]) => chunk.fill_with(|| low + (high - low) * generator.uniform()),
        (_, &[a], &[b]) => chunk.fill_with(|| distribution.draw(generator, a, b)),
        _ => (done..).zip(chunk).for_each(|(at, slot)| *slot = distribution.draw(generator, first[at], second[at])),
    })?;
    finish(result, size.is_some())
}

/// Integers from `low` up to and with `high`.
fn integers(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (size, dtype): (Option<Shape>, DType) = (args.get(vm, 2)?, args.get(vm, 3)?);
    if !dtype.is_integer() && dtype != DType::Bool {
        return Err(Error::type_error(format!("Unsupported dtype dtype('{dtype}') for random integers")));
    }
    let (shape, [low, high]) =
        parameters(size.as_ref(), [as_array_of(vm, &args[0], None)?, as_array_of(vm, &args[1], None)?])?;
    let whole = |bound: crate::scalar::Scalar| bound.to_integer().unwrap_or_else(|| bound.to_f64() as i128);
    let (least, greatest) = dtype.integer_range();
    let mut ranges = Vec::new();
    for (low, high) in low.to_scalars()?.into_iter().map(whole).zip(high.to_scalars()?.into_iter().map(whole)) {
        match () {
            () if shape.contains(&0) => {}
            () if low < least => return Err(Error::value_error(format!("low is out of bounds for {dtype}"))),
            () if high > greatest => return Err(Error::value_error(format!("high is out of bounds for {dtype}"))),
            () if low > high => return Err(Error::value_error(if low == 0 { "high <= 0" } else { "low >= high" })),
            () => ranges.push((low as u64, (high - low) as u64)),
        }
    }
    let stream = args.this::<Stream>()?;
    let generator = &mut *stream.0.borrow_mut();
    let mut source = crate::array::random::BoundedDraws::new(dtype.bits());
    let mut each = ranges.iter().cycle();
    let result = Array::generate(dtype, &shape, |_, chunk: &mut [u64]| {
        if let [(low, largest)] = ranges[..] {
            return source.fill(generator, low, largest, chunk);
        }
        for (slot, &(low, largest)) in chunk.iter_mut().zip(&mut each) {
            *slot = low.wrapping_add(source.draw(generator, largest));
        }
    })?;
    if size.is_some() { Ok(result.into()) } else { super::array_or_scalar(result) }
}
