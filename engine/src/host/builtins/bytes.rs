//! `bytes`, `bytearray` and `memoryview`.

use std::cell::RefCell;
use std::rc::Rc;

use super::CONTAINER_ROWS;
use crate::array::MemoryKind;
use crate::host::protocol::position;
use crate::host::{
    Args, Buffer, Error, Member, NativeClass, Object, Range, Result, Side, Value, Vm, classes, function, method,
    property,
};
use crate::scalar::{DType, Kind, Scalar};
use crate::syntax::{BinaryOperator, CompareOperator};

/// The letters of the `struct` module.
const FORMATS: [(&str, DType); 14] = [
    ("B", DType::UInt8),
    ("b", DType::Int8),
    ("H", DType::UInt16),
    ("h", DType::Int16),
    ("I", DType::UInt32),
    ("i", DType::Int32),
    ("L", DType::UInt64),
    ("l", DType::Int64),
    ("Q", DType::UInt64),
    ("q", DType::Int64),
    ("e", DType::Float16),
    ("f", DType::Float32),
    ("d", DType::Float64),
    ("?", DType::Bool),
];

const HEX: Member = method("hex(sep='')", "Two hexadecimal digits for each byte.", |vm, args| {
    let (separator, bytes) = (args.get::<Rc<str>>(vm, 0)?, bytes_from(vm, &args.receiver)?);
    vm.reserve_text(bytes.len().saturating_mul(2 + separator.len()))?;
    let digits = |(index, byte): (usize, &u8)| format!("{}{byte:02x}", if index == 0 { "" } else { &separator });
    Ok(bytes.iter().enumerate().map(digits).collect::<String>().into())
});

const TEXT_ROWS: &[Member] = &[
    HEX,
    method("decode(encoding='utf-8', errors='strict')", "The text that the bytes encode.", |vm, args| {
        decode(&bytes_from(vm, &args.receiver)?, &args[0], &args[1])
    }),
    method("count(sub, /)", "How often a byte or a run of bytes occurs.", |vm, args| as_text(vm, args, "count")),
    method("find(sub, /)", "Where a byte or a run of bytes first occurs, or -1.", |vm, args| as_text(vm, args, "find")),
    method("startswith(prefix, /)", "Whether it starts so.", |vm, args| as_text(vm, args, "startswith")),
    method("endswith(suffix, /)", "Whether it ends so.", |vm, args| as_text(vm, args, "endswith")),
];

pub static BYTES: NativeClass = NativeClass::new(
    "bytes",
    "A fixed sequence of bytes.",
    &[
        TEXT_ROWS,
        &[
            method("join(iterable, /)", "The byte strings, with this one between them.", |vm, args| {
                let (separator, mut joined) = (bytes_from(vm, &args.receiver)?, Vec::new());
                let parts = vm.collect(&args[0])?;
                let gaps = separator.len().saturating_mul(parts.len().saturating_sub(1));
                let len = |part: &Value| if let Value::Bytes(bytes) = part { bytes.len() } else { 0 };
                vm.reserve_text(parts.iter().map(len).fold(gaps, usize::saturating_add))?;
                for (index, part) in parts.iter().enumerate() {
                    joined.extend(separator.iter().filter(|_| index > 0));
                    joined.extend(vm.buffer(part)?.to_vec()?);
                    Error::check_text(joined.len())?;
                }
                Ok(Value::Bytes(joined.into()))
            }),
            function("fromhex(text, /)", "The bytes that pairs of hexadecimal digits stand for.", |vm, args| {
                let digits: Vec<char> =
                    args.get::<String>(vm, 0)?.chars().filter(|letter| !letter.is_whitespace()).collect();
                let byte = |pair: &[char]| Some((pair[0].to_digit(16)? * 16 + pair.get(1)?.to_digit(16)?) as u8);
                let bytes = digits.chunks(2).map(byte).collect::<Option<_>>();
                bytes
                    .map(Value::Bytes)
                    .ok_or_else(|| Error::value_error("non-hexadecimal number found in fromhex() arg"))
            }),
        ],
        CONTAINER_ROWS,
    ],
)
.constructor("bytes(source=0, encoding=None, errors='strict')", |vm, args| {
    Ok(Value::Bytes(initial_bytes(vm, args)?.into()))
});

pub static BYTEARRAY: NativeClass = NativeClass::new(
    "bytearray",
    "A sequence of bytes that can change.",
    &[
        TEXT_ROWS,
        &[
            method("append(byte, /)", "Adds a byte at the end.", |vm, args| {
                args.this::<Memory>()?.extend(vm, &Value::tuple([&args[0]]))
            }),
            method("extend(bytes, /)", "Adds bytes at the end.", |vm, args| {
                args.this::<Memory>()?.extend(vm, &args[0])
            }),
        ],
    ],
)
.constructor("bytearray(source=0, encoding=None, errors='strict')", |vm, args| {
    Memory::array(&initial_bytes(vm, args)?)
});

pub static MEMORYVIEW: NativeClass = NativeClass::new(
    "memoryview",
    "The memory of another object, without a copy.",
    &[&[
        HEX,
        property("nbytes", "Its size in bytes.", |_, args| Ok(args.this::<Memory>()?.shared().len.into())),
        property("itemsize", "The bytes of one item.", |_, args| {
            Ok(args.this::<Memory>()?.shared().dtype.size().into())
        }),
        property("shape", "Its length, in a tuple.", |vm, args| Ok(Value::tuple([vm.len(&args.receiver)?]))),
        property("ndim", "1.", |_, _| Ok(1.into())),
        property("readonly", "Whether it cannot be written.", |_, args| {
            Ok((!args.this::<Memory>()?.is_writable).into())
        }),
        property("format", "The `struct` letter of its items.", |_, args| {
            let dtype = args.this::<Memory>()?.shared().dtype;
            Ok(FORMATS.iter().find(|format| format.1 == dtype).map(|format| format.0).into())
        }),
        method("tobytes()", "A copy of its bytes.", |vm, args| {
            Ok(Value::Bytes(bytes_from(vm, &args.receiver)?.into()))
        }),
        method("tolist()", "A list of its items.", |vm, args| vm.collect(&args.receiver).map(Value::list)),
        method("cast(format)", "The same memory as items of another type.", |_, args| {
            let memory = args.this::<Memory>()?;
            let dtype = FORMATS.iter().find(|format| Some(format.0) == args[0].as_str()).map(|format| format.1);
            let dtype =
                dtype.ok_or_else(|| Error::value_error("memoryview: the format must be one letter, such as 'f'"))?;
            if !memory.shared().len.is_multiple_of(dtype.size()) {
                return Err(Error::type_error("memoryview: length is not a multiple of itemsize"));
            }
            Ok(Memory::view(Buffer { dtype, ..memory.shared() }, memory.is_writable))
        }),
        method("release()", "Does nothing: memory lives as long as anything uses it.", |_, _| Ok(Value::None)),
        method("__enter__()", "", |_, args| Ok(args.receiver.clone())),
        method("__exit__(*details)", "", |_, _| Ok(Value::None)),
    ]],
)
.constructor("memoryview(object)", |vm, args| {
    let buffer = vm.buffer(&args[0])?;
    if buffer.storage.kind() == MemoryKind::Device {
        return Err(Error::new(&classes::BUFFER_ERROR, "device memory is not accessible from the host")
            .help("copy it with `copy_to_host()`, or allocate shared memory"));
    }
    let is_fixed =
        matches!(args[0], Value::Bytes(_)) || args[0].downcast::<Memory>().is_some_and(|memory| !memory.is_writable);
    Ok(Memory::view(buffer, !is_fixed))
});

/// The bytes of a buffer, or the integers of an iterable.
pub fn bytes_from(vm: &mut Vm, value: &Value) -> Result<Vec<u8>> {
    match value.plain() {
        Value::Bytes(bytes) => Ok(bytes.to_vec()),
        Value::Object(object) if let Some(buffer) = object.buffer()? => buffer.to_vec(),
        _ => {
            let byte = |vm: &mut Vm, item| {
                u8::try_from(vm.int(item)?).map_err(|_| Error::value_error("bytes must be in range(0, 256)"))
            };
            vm.collect(value)?.iter().map(|item| byte(vm, item)).collect()
        }
    }
}

fn initial_bytes(vm: &mut Vm, args: &Args) -> Result<Vec<u8>> {
    let bytes = match (&args[0], args.given(1)) {
        (Value::Str(text), Some(encoding)) => encode(text, encoding, &args[2])?,
        (Value::Str(_), None) => return Err(Error::type_error("string argument without an encoding")),
        (count, _) if !vm.is_iterable(count) && vm.as_integer(count)?.is_some() => {
            let count = args.get(vm, 0)?;
            Error::check_text(count).map(|()| vec![0; count])?
        }
        (source, _) => bytes_from(vm, source)?,
    };
    vm.reserve_text(bytes.len()).map(|()| bytes)
}

/// Runs a method of `str` on text that has one character for each byte.
fn as_text(vm: &mut Vm, args: &Args, method: &str) -> Result<Value> {
    let sought = if matches!(args[0], Value::Int(_)) { Value::tuple([&args[0]]) } else { args[0].clone() };
    let mut text =
        |value| bytes_from(vm, value).map(|bytes| Value::from(bytes.into_iter().map(char::from).collect::<String>()));
    let (own, sought) = (text(&args.receiver)?, text(&sought)?);
    vm.call_method(&own, method, [sought])
}

/// The first code that an encoding of one byte a character lacks; `None` for UTF-8.
fn code_limit(encoding: &Value) -> Result<Option<u32>> {
    match encoding.as_str().unwrap_or_default().to_lowercase().replace(['-', '_'], "").as_str() {
        "utf8" => Ok(None),
        "ascii" => Ok(Some(128)),
        "latin1" | "iso88591" => Ok(Some(256)),
        other => Err(Error::unsupported(format!("the encoding `{other}` is not supported"))
            .help("use `utf-8`, `ascii` or `latin-1`")),
    }
}

fn on_error<T>(errors: &Value, replacement: T, class: &'static NativeClass, message: String) -> Result<Option<T>> {
    match errors.as_str() {
        Some("ignore") => Ok(None),
        Some("replace") => Ok(Some(replacement)),
        _ => Err(Error::new(class, message)),
    }
}

pub fn encode(text: &str, encoding: &Value, errors: &Value) -> Result<Vec<u8>> {
    let Some(limit) = code_limit(encoding)? else { return Ok(text.into()) };
    let byte = |letter: char| match u32::from(letter) {
        code if code < limit => Ok(Some(code as u8)),
        _ => on_error(errors, b'?', &classes::UNICODE_ENCODE_ERROR, format!("can't encode character '{letter}'")),
    };
    text.chars().map(byte).filter_map(Result::transpose).collect()
}

pub fn decode(bytes: &[u8], encoding: &Value, errors: &Value) -> Result<Value> {
    let invalid =
        |byte: u8| on_error(errors, '\u{fffd}', &classes::UNICODE_DECODE_ERROR, format!("can't decode byte {byte:#x}"));
    let mut text = String::new();
    if let Some(limit) = code_limit(encoding)? {
        for &byte in bytes {
            text.extend(if u32::from(byte) < limit { Some(byte.into()) } else { invalid(byte)? });
        }
        return Ok(text.into());
    }
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().first().map(|&byte| invalid(byte)).transpose()?.flatten());
    }
    Ok(text.into())
}

/// A `bytearray`, or a `memoryview`.
struct Memory {
    /// A `bytearray` keeps spare room after its end.
    buffer: RefCell<Buffer>,
    is_view: bool,
    is_writable: bool,
}

impl Memory {
    fn array(bytes: &[u8]) -> Result<Value> {
        Ok(Value::object(Self { buffer: Buffer::copy_of(bytes)?.into(), is_view: false, is_writable: true }))
    }

    fn view(buffer: Buffer, is_writable: bool) -> Value {
        Value::object(Self { buffer: buffer.into(), is_view: true, is_writable })
    }

    fn shared(&self) -> Buffer {
        self.buffer.borrow().clone()
    }

    fn count(&self) -> usize {
        self.shared().len / self.shared().dtype.size()
    }

    fn extend(&self, vm: &mut Vm, items: &Value) -> Result<Value> {
        let (added, mut buffer) = (bytes_from(vm, items)?, self.shared());
        let (start, end) = (buffer.len, buffer.len + added.len());
        Error::check_text(end)?;
        if end > buffer.storage.len() {
            let mut bytes = buffer.to_vec()?;
            bytes.resize(end * 2, 0);
            buffer = Buffer::copy_of(&bytes)?;
        }
        buffer.storage.write_within(start..end)?[start..end].copy_from_slice(&added);
        self.buffer.replace(Buffer { len: end, ..buffer });
        Ok(Value::None)
    }

    /// The items that an index or a slice selects.
    fn select(&self, vm: &mut Vm, index: &Value) -> Result<Range> {
        if let Value::Slice(slice) = index {
            return slice.indices(vm, self.count());
        }
        let start =
            position(vm.int(index)?, self.count()).ok_or_else(|| Error::index_error("index out of range"))? as i64;
        Ok(Range { start, stop: start + 1, step: 1 })
    }

    fn bytes_of(&self, item: i64) -> std::ops::Range<usize> {
        let Buffer { offset, dtype, .. } = self.shared();
        offset + item as usize * dtype.size()..offset + (item as usize + 1) * dtype.size()
    }

    fn read(&self, items: Range) -> Result<Vec<u8>> {
        let (storage, mut bytes) = (self.shared().storage, Vec::new());
        for range in items.values().map(|item| self.bytes_of(item)) {
            bytes.extend(&storage.read_within(range.clone())?[range]);
        }
        Ok(bytes)
    }
}

pub fn unpack_number(dtype: DType, bytes: &[u8]) -> Value {
    let scalar = Scalar::read(dtype, bytes);
    match dtype.kind() {
        Kind::Bool => scalar.is_true().into(),
        Kind::Float => scalar.to_f64().into(),
        Kind::Complex => scalar.to_complex().into(),
        _ => scalar.to_integer().into(),
    }
}

pub fn pack_number(vm: &mut Vm, dtype: DType, value: &Value) -> Result<Vec<u8>> {
    let scalar = if dtype.is_integer() {
        let (least, most) = dtype.integer_range();
        let integer = i128::try_from(vm.big_int(value)?).ok().filter(|integer| (least..=most).contains(integer));
        let out_of_range = || Error::value_error(format!("the value must be in range({least}, {})", most + 1));
        Scalar::from_bits(DType::UInt64, integer.ok_or_else(out_of_range)? as u64)
    } else {
        Scalar::from_bits(DType::Float64, vm.float(value)?.to_bits())
    };
    let mut bytes = vec![0; dtype.size()];
    scalar.cast(dtype).write(&mut bytes);
    Ok(bytes)
}

impl Object for Memory {
    fn class(&self) -> &'static NativeClass {
        if self.is_view { &MEMORYVIEW } else { &BYTEARRAY }
    }

    fn length(&self) -> Result<Option<usize>> {
        Ok(Some(self.count()))
    }

    fn buffer(&self) -> Result<Option<Buffer>> {
        Ok(Some(self.shared()))
    }

    fn item(self: Rc<Self>, vm: &mut Vm, index: &Value) -> Result<Value> {
        let (items, buffer) = (self.select(vm, index)?, self.shared());
        match index {
            Value::Slice(_) if !self.is_view => Self::array(&self.read(items)?),
            Value::Slice(_) if items.step == 1 => {
                let (offset, len) = (self.bytes_of(items.start).start, items.count() as usize * buffer.dtype.size());
                Ok(Self::view(Buffer { offset, len, ..buffer }, self.is_writable))
            }
            Value::Slice(_) => {
                Err(Error::unsupported("a memoryview with a step is not supported").help("use `np.frombuffer`"))
            }
            _ => Ok(unpack_number(buffer.dtype, &self.read(items)?)),
        }
    }

    fn set_item(self: Rc<Self>, vm: &mut Vm, index: &Value, value: &Value) -> Result<()> {
        if !self.is_writable {
            return Err(Error::type_error("cannot modify read-only memory"));
        }
        let dtype = self.shared().dtype;
        let bytes =
            if matches!(index, Value::Slice(_)) { bytes_from(vm, value)? } else { pack_number(vm, dtype, value)? };
        let (items, buffer) = (self.select(vm, index)?, self.shared());
        if bytes.len() != items.count() as usize * dtype.size() {
            if self.is_view || items.step != 1 {
                return Err(Error::value_error("the slice and the bytes assigned to it have different sizes"));
            }
            let mut spliced = buffer.to_vec()?;
            spliced.splice(items.start as usize..items.stop.max(items.start) as usize, bytes);
            Error::check_text(spliced.len())?;
            self.buffer.replace(Buffer::copy_of(&spliced)?);
            return Ok(());
        }
        for (item, bytes) in items.values().zip(bytes.chunks(dtype.size())) {
            buffer.storage.write_within(self.bytes_of(item))?[self.bytes_of(item)].copy_from_slice(bytes);
        }
        Ok(())
    }

    fn binary(self: Rc<Self>, vm: &mut Vm, op: BinaryOperator, other: &Value, side: Side) -> Result<Option<Value>> {
        if self.is_view || !matches!(op, BinaryOperator::Add | BinaryOperator::Multiply) {
            return Ok(None);
        }
        if (op, side) == (BinaryOperator::Add, Side::InPlace) {
            return self.extend(vm, other).map(|_| Some(self.into()));
        }
        let own = Value::Bytes(self.shared().to_vec()?.into());
        let other = if other.downcast::<Self>().is_some() {
            Value::Bytes(bytes_from(vm, other)?.into())
        } else {
            other.clone()
        };
        if (op, side) == (BinaryOperator::Add, Side::Right) {
            return vm.binary(op, &other, &own).map(Some);
        }
        let result = vm.binary(op, &own, &other)?;
        Self::array(&bytes_from(vm, &result)?).map(Some)
    }

    fn compare(self: Rc<Self>, vm: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        if !matches!(other, Value::Bytes(_)) && other.downcast::<Self>().is_none() {
            return Ok(None);
        }
        Ok(crate::host::protocol::holds(op, Some(self.shared().to_vec()?.cmp(&bytes_from(vm, other)?)))
            .map(Value::from))
    }

    fn repr(self: Rc<Self>, vm: &mut Vm) -> Result<String> {
        if self.is_view {
            return Ok(format!("<memory at {:#x}>", Rc::as_ptr(&self).addr()));
        }
        Ok(format!("bytearray({})", vm.repr(&Value::Bytes(self.shared().to_vec()?.into()))?))
    }
}
