//! Arrays to and from the bytes of files.

use crate::array::Array;
use crate::array::npy::{is_npz, read_npy, read_npz, write_npy, write_npz};
use crate::array::table::{Dialect, Missing, read_table};
use crate::host::{Args, FromValue, Member, Result, Value, Vm, function};
use crate::source::{Code, Diagnostic, Span};

pub(super) static ROWS: &[Member] = &[
    function("_read_file(path)", "", |vm, args| {
        let path: String = args.get(vm, 0)?;
        Ok(Value::Bytes(vm.read_file(&path)?.into()))
    }),
    function("_write_file(path, data)", "", |vm, args| {
        let (path, data): (String, _) = (args.get(vm, 0)?, bytes(vm, &args[1])?);
        vm.write_file(&path, &data).map(Value::from)
    }),
    function("_encode(array)", "", |vm, args| Ok(Value::Bytes(write_npy(&args.get(vm, 0)?)?.into()))),
    function("_encode_archive(names, arrays, compress)", "", |vm, args| {
        let (names, arrays, compress): (Vec<String>, Vec<Array>, bool) = args.unpack(vm)?;
        Ok(Value::Bytes(write_npz(&names.into_iter().zip(arrays).collect::<Vec<_>>(), compress)?.into()))
    }),
    function("_decode(data)", "", |vm, args| {
        let file = bytes(vm, &args[0])?;
        if !is_npz(&file) {
            return Ok(read_npy(&file)?.into());
        }
        Ok(Value::dict(read_npz(&file)?.into_iter().map(|(name, array)| (name, array.into()))))
    }),
    function("_read_table(data, dtype, delimiter, comments, skip, columns, most_rows, filler)", "", table),
];

fn bytes(vm: &mut Vm, value: &Value) -> Result<Vec<u8>> {
    match value.plain() {
        Value::Bytes(bytes) => Ok(bytes.to_vec()),
        _ => Ok(String::from_value(vm, value)?.into_bytes()),
    }
}

fn table(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (data, dtype, delimiter, comments, skip, columns, most_rows, filler): (
        Value,
        _,
        Option<String>,
        _,
        _,
        _,
        _,
        Option<f64>,
    ) = args.unpack(vm)?;
    let missing = filler.map_or(Missing::Refuse, Missing::Fill);
    let dialect = Dialect { delimiter, comments, skip, columns, most_rows, missing };
    let table = read_table(&bytes(vm, &data)?, dtype, &dialect)?;
    for remark in table.remarks {
        let note = "NumPy itself would need to be told, with `delimiter=` and `skiprows=` or `skip_header=`";
        vm.report(Diagnostic::remark(Code::Value, Span::NONE, remark).note(note));
    }
    Ok(table.values.into())
}
