//! One kernel, launched on JavaScript's own arrays.

use std::rc::Rc;

use futures_util::lock::Mutex;
use js_sys::{BigInt, Object, Promise};
use ndlab::session::{ArrayData, Binding, Event, LaunchForm, Request, Session, Target};
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::arrays::TypedArray;
use crate::job::{self, Options, Report, error};

/// A kernel, with the program that defines it. It is specialised at its first launch with each set of types.
#[wasm_bindgen]
pub struct Kernel {
    name: String,
    session: Rc<Mutex<Session>>,
}

/// Runs `source`, and gives its kernel called `name`. Rejects with a `ProgramError` if the source is wrong.
#[wasm_bindgen]
pub async fn compile(
    source: String,
    name: String,
    #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: Option<Object>,
) -> Result<Kernel, JsValue> {
    let mut session = Session::new();
    let mut options = Options::read(options)?;
    options.is_for_launches = true;
    let report = Report::of_program(&mut session, source, options).await?.succeeded()?;
    let names: Vec<&str> = report.kernels.iter().map(|kernel| kernel.name.as_str()).collect();
    if !names.contains(&name.as_str()) {
        return Err(error(&format!("the source has no kernel `{name}`; its kernels are [{}]", names.join(", "))));
    }
    Ok(Kernel { name, session: Rc::new(Mutex::new(session)) })
}

#[wasm_bindgen]
impl Kernel {
    /// Launches the kernel, and updates in place the arrays that it writes. Launches take turns.
    /// Rejects with a `ProgramError`, and changes no array, if the kernel is wrong.
    #[wasm_bindgen(unchecked_return_type = "Promise<Report>")]
    pub fn launch(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Argument[]")] args: Vec<JsValue>,
        #[wasm_bindgen(unchecked_param_type = "Range")] range: JsValue,
    ) -> Promise {
        let (name, session) = (self.name.clone(), self.session.clone());
        future_to_promise(async move { launch(&mut *session.lock().await, name, args, range).await })
    }

    /// The WGSL of the latest launch.
    #[wasm_bindgen(unchecked_return_type = "Promise<string>")]
    pub fn wgsl(&self) -> Promise {
        let request = Request::Emit { kernel: Some(self.name.clone()), target: Target::Wgsl };
        let session = self.session.clone();
        future_to_promise(async move {
            match job::answer(&mut *session.lock().await, request).await? {
                Some(Event::Emitted(emitted)) => Ok(String::from_utf8_lossy(&emitted.code).as_ref().into()),
                _ => Err(error("the kernel has not been launched")),
            }
        })
    }
}

#[derive(Deserialize)]
struct Range {
    global: Vec<u64>,
    local: Option<Vec<u64>>,
}

/// An `Argument` that is an object.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Described {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    data: JsValue,
    shape: Option<Vec<u64>>,
    dtype: Option<String>,
    local: Option<Vec<u64>>,
}

/// A typed array, and what the engine knows it as.
struct Lent {
    data: TypedArray,
    name: String,
    dtype: String,
    shape: Vec<u64>,
}

async fn launch(session: &mut Session, name: String, values: Vec<JsValue>, range: JsValue) -> Result<JsValue, JsValue> {
    let Range { global, local } = serde_wasm_bindgen::from_value(range)
        .map_err(|_| error("the range should be lists of whole numbers, such as `{ global: [1024], local: [64] }`"))?;
    let mut lent = Vec::new();
    let mut bindings = Vec::new();
    for (index, value) in values.into_iter().enumerate() {
        let binding = bind(value, &mut lent).map_err(|problem| error(&format!("argument {index} {problem}")))?;
        bindings.push(binding);
    }
    for Lent { data, name, dtype, shape } in &lent {
        let array = ArrayData { dtype: dtype.clone(), shape: shape.clone(), bytes: data.bytes().to_vec() };
        job::answer(session, Request::PutArray { name: name.clone(), array }).await?;
    }
    let form = LaunchForm::new(name, bindings, global, local);
    let report = Report::of(session, Request::Launch(form)).await?.succeeded()?;
    for Lent { data, name, .. } in lent {
        if report.arrays.iter().any(|array| array.name == name && array.written) {
            let (result, bytes) = (job::fetch(session, &name).await?.bytes, data.bytes());
            if result.len() != bytes.length() as usize {
                return Err(error("an array was resized or transferred during the launch"));
            }
            bytes.copy_from(&result);
        }
    }
    Ok(report.to_js().into())
}

fn bind(value: JsValue, lent: &mut Vec<Lent>) -> Result<Binding, &'static str> {
    const UNKNOWN: &str = "is not a number, a boolean, a typed array or `{ data, shape }`";
    if let Some(text) = python_scalar(&value) {
        return Ok(Binding::Scalar(text));
    }
    let described = match TypedArray::new(&value) {
        Some(_) => Described { data: value, ..Described::default() },
        None => serde_wasm_bindgen::from_value(value).map_err(|_| UNKNOWN)?,
    };
    if let (Some(shape), Some(dtype)) = (described.local, &described.dtype) {
        return Ok(Binding::Local { dtype: dtype.clone(), shape });
    }
    let data = TypedArray::new(&described.data).ok_or(UNKNOWN)?;
    let dtype = described.dtype.unwrap_or_else(|| data.dtype.to_owned());
    let shape = described.shape.unwrap_or_else(|| vec![data.length()]);
    match lent.iter().find(|other| other.data.overlaps(&data)) {
        Some(other) if other.data.is(&data) && other.dtype == dtype && other.shape == shape => {
            Ok(Binding::Array(other.name.clone()))
        }
        Some(_) => Err("overlaps another array without being the same one"),
        None => {
            let name = format!("js_array_{}", lent.len());
            lent.push(Lent { data, name: name.clone(), dtype, shape });
            Ok(Binding::Array(name))
        }
    }
}

fn python_scalar(value: &JsValue) -> Option<String> {
    if let Some(truth) = value.as_bool() {
        return Some(if truth { "True" } else { "False" }.to_owned());
    }
    if let Some(integer) = value.dyn_ref::<BigInt>() {
        return integer.to_string(10).ok().map(String::from);
    }
    let number = value.as_f64()?;
    // An int would lose the sign of -0.
    let is_int = js_sys::Number::is_safe_integer(value) && !Object::is(value, &JsValue::from(-0.0));
    Some(if is_int { number.to_string() } else { format!("float('{number:e}')") })
}
