//! `random`: the Mersenne Twister, seeded as CPython seeds it. The distributions are in `random.py`.

use num_bigint::{BigInt, BigUint};
use rand_mt::Mt;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::host::protocol::check_bits;
use crate::host::{Module, NativeClass, Object, Value, class, method};
use std::cell::RefCell;

pub static RANDOM: Module =
    Module::new("random", "Random numbers; a seed gives CPython's stream.", &[&[class("_Twister", &TWISTER)]])
        .with_python(&[include_str!("random.py")]);

struct Twister(RefCell<Mt>);

static TWISTER: NativeClass = NativeClass::new(
    "random._Twister",
    "",
    &[&[
        method("random()", "", |_, args| {
            let twister = args.this::<Twister>()?;
            let [high, low] = [5, 6].map(|dropped| u64::from(twister.0.borrow_mut().next_u32() >> dropped));
            Ok((((high << 26) + low) as f64 / (1u64 << 53) as f64).into())
        }),
        method("getrandbits(k, /)", "", |vm, args| {
            let (twister, bits): (_, u64) = (args.this::<Twister>()?, args.get(vm, 0)?);
            check_bits(bits)?;
            let word = |start: u64| twister.0.borrow_mut().next_u32() >> (start + 32).saturating_sub(bits);
            Ok(BigInt::from(BigUint::new((0..bits).step_by(32).map(word).collect())).into())
        }),
    ]],
)
.constructor("_Twister(seed)", |vm, args| {
    let seed = match args.given(0) {
        Some(seed) => vm.big_int(seed)?,
        None => SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos().into(),
    };
    let mut key = seed.magnitude().to_u32_digits();
    key.resize(key.len().max(1), 0);
    Ok(Value::object(Twister(Mt::new_with_key(key).into())))
});

impl Object for Twister {
    fn class(&self) -> &'static NativeClass {
        &TWISTER
    }
}
