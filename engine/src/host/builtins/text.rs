//! `str`.

use std::rc::Rc;

use super::CONTAINER_ROWS;
use super::bytes::{decode, encode};
use crate::host::{Args, Dict, Error, Member, NativeClass, Result, Slice, Value, Vm, classes, function, method};

pub static STR: NativeClass = NativeClass::new("str", "Text.", &[BUILDING, SEARCHING, CASE, CONTAINER_ROWS])
    .constructor("str(object='', encoding=None, errors='strict')", |vm, args| match (&args[0], args.given(1)) {
        (Value::Str(_), _) => Ok(args[0].clone()),
        (bytes, Some(encoding)) => decode(&vm.buffer(bytes)?.to_vec()?, encoding, &args[2]),
        (value, None) => Ok(vm.str(value)?.into()),
    });

const BUILDING: &[Member] = &[
    method("format(*args, **kwargs)", "Fills each `{}` with an argument.", |vm, args| {
        Ok(vm.format_template(text(args)?, args.rest(0), &args[1])?.into())
    }),
    method("format_map(mapping, /)", "Fills each `{name}` from a mapping.", |vm, args| {
        Ok(vm.format_template(text(args)?, &[], &args[0])?.into())
    }),
    method("join(iterable, /)", "The strings, with this one between them.", join),
    method("split(sep=None, maxsplit=-1)", "The parts between separators, or between runs of space.", |vm, args| {
        split(vm, args, false)
    }),
    method("rsplit(sep=None, maxsplit=-1)", "`split`, counting from the right.", |vm, args| split(vm, args, true)),
    method("splitlines(keepends=False)", "The lines.", |vm, args| {
        let keeps_ends: bool = args.get(vm, 0)?;
        vm.reserve_items(text(args)?.matches('\n').count())?;
        let lines = text(args)?.split_inclusive('\n');
        Ok(Value::list(lines.map(|line| if keeps_ends { line } else { line.trim_end_matches(['\n', '\r']) })))
    }),
    method("partition(sep, /)", "What is before the first separator, it, and what is after.", |vm, args| {
        let (text, separator) = (text(args)?, separator(vm, args)?);
        Ok(Value::tuple(
            text.split_once(&*separator).map_or([text, "", ""], |(before, after)| [before, &separator, after]),
        ))
    }),
    method("rpartition(sep, /)", "`partition` at the last separator.", |vm, args| {
        let (text, separator) = (text(args)?, separator(vm, args)?);
        Ok(Value::tuple(
            text.rsplit_once(&*separator).map_or(["", "", text], |(before, after)| [before, &separator, after]),
        ))
    }),
    method("replace(old, new, count=-1, /)", "With each `old` replaced.", |vm, args| {
        let (text, (old, new, most)): (_, (Rc<str>, Rc<str>, i64)) = (text(args)?, args.unpack(vm)?);
        let count = text.matches(&*old).take(most.try_into().unwrap_or(usize::MAX)).count();
        vm.reserve_text(count.saturating_mul(new.len()).saturating_add(text.len()))?;
        Ok(text.replacen(&*old, &new, count).into())
    }),
    method("strip(chars=None, /)", "Without space, or these characters, at either end.", |vm, args| {
        Ok(text(args)?.trim_matches(stripped(vm, args)?).into())
    }),
    method("lstrip(chars=None, /)", "`strip` at the start.", |vm, args| {
        Ok(text(args)?.trim_start_matches(stripped(vm, args)?).into())
    }),
    method("rstrip(chars=None, /)", "`strip` at the end.", |vm, args| {
        Ok(text(args)?.trim_end_matches(stripped(vm, args)?).into())
    }),
    method("removeprefix(prefix, /)", "Without the prefix.", |vm, args| {
        Ok(text(args)?.strip_prefix(&args.get::<String>(vm, 0)?).unwrap_or(text(args)?).into())
    }),
    method("removesuffix(suffix, /)", "Without the suffix.", |vm, args| {
        Ok(text(args)?.strip_suffix(&args.get::<String>(vm, 0)?).unwrap_or(text(args)?).into())
    }),
    method("ljust(width, fillchar=' ', /)", "Padded on the right.", |vm, args| pad(vm, args, |_, _| 0)),
    method("rjust(width, fillchar=' ', /)", "Padded on the left.", |vm, args| pad(vm, args, |room, _| room)),
    method("center(width, fillchar=' ', /)", "Padded on both sides.", |vm, args| {
        pad(vm, args, |room, width| room / 2 + (room & width & 1))
    }),
    method("zfill(width, /)", "Padded with zeros after any sign.", |vm, args| {
        let (text, room) = (text(args)?, room(vm, args)?);
        let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
        Ok([sign, &"0".repeat(room), digits].concat().into())
    }),
    method("expandtabs(tabsize=8)", "With spaces for tabs.", |vm, args| {
        let (size, mut column, mut expanded): (usize, usize, _) = (args.get(vm, 0)?, 0, String::new());
        vm.reserve_text(text(args)?.matches('\t').count().saturating_mul(size))?;
        for letter in text(args)?.chars() {
            let (letter, count) =
                if letter == '\t' { (' ', size - column.checked_rem(size).unwrap_or(0)) } else { (letter, 1) };
            expanded.extend(std::iter::repeat_n(letter, count));
            column = if letter == '\n' { 0 } else { column + count };
        }
        Ok(expanded.into())
    }),
    method("encode(encoding='utf-8', errors='strict')", "Its bytes.", |_, args| {
        Ok(Value::Bytes(encode(text(args)?, &args[0], &args[1])?.into()))
    }),
    function("maketrans(old, new='', removed='', /)", "A table for `translate`.", make_table),
    method("translate(table, /)", "With each character replaced as the table says.", translate),
];

const SEARCHING: &[Member] = &[
    method(
        "startswith(prefix, start=None, end=None, /)",
        "Whether it starts so; `prefix` may be a tuple.",
        |vm, args| has_affix(vm, args, |text, prefix| text.starts_with(prefix)),
    ),
    method("endswith(suffix, start=None, end=None, /)", "Whether it ends so; `suffix` may be a tuple.", |vm, args| {
        has_affix(vm, args, |text, suffix| text.ends_with(suffix))
    }),
    method("find(sub, start=None, end=None, /)", "Where `sub` first occurs, or -1.", |vm, args| {
        Ok(find(vm, args, false)?.map_or((-1).into(), Value::from))
    }),
    method("rfind(sub, start=None, end=None, /)", "Where `sub` last occurs, or -1.", |vm, args| {
        Ok(find(vm, args, true)?.map_or((-1).into(), Value::from))
    }),
    method("index(sub, start=None, end=None, /)", "Where `sub` first occurs.", |vm, args| {
        found(find(vm, args, false)?)
    }),
    method("rindex(sub, start=None, end=None, /)", "Where `sub` last occurs.", |vm, args| found(find(vm, args, true)?)),
    method("count(sub, start=None, end=None, /)", "How often `sub` occurs.", |vm, args| {
        Ok(window(vm, args)?.1.matches(&args.get::<String>(vm, 0)?).count().into())
    }),
];

const CASE: &[Member] = &[
    method("lower()", "In lower case.", |_, args| Ok(text(args)?.to_lowercase().into())),
    method("casefold()", "In lower case, for comparing.", |_, args| {
        Ok(text(args)?.to_uppercase().to_lowercase().into())
    }),
    method("upper()", "In upper case.", |_, args| Ok(text(args)?.to_uppercase().into())),
    method("capitalize()", "With only its first letter a capital.", |_, args| {
        Ok(recase(text(args)?, |before, _| before.is_none()).into())
    }),
    method("title()", "With each word capitalised.", |_, args| Ok(title(text(args)?).into())),
    method("swapcase()", "With each letter in the other case.", |_, args| {
        Ok(recase(text(args)?, |_, letter| letter.is_lowercase()).into())
    }),
    method("isdigit()", "Whether it is all digits.", |_, args| consists_of(args, |letter| letter.is_ascii_digit())),
    method("isdecimal()", "Whether it is all digits.", |_, args| consists_of(args, |letter| letter.is_ascii_digit())),
    method("isnumeric()", "Whether it is all numerals.", |_, args| consists_of(args, char::is_numeric)),
    method("isalpha()", "Whether it is all letters.", |_, args| consists_of(args, char::is_alphabetic)),
    method("isalnum()", "Whether it is all letters and digits.", |_, args| consists_of(args, char::is_alphanumeric)),
    method("isspace()", "Whether it is all space.", |_, args| consists_of(args, char::is_whitespace)),
    method("isascii()", "Whether it is all ASCII.", |_, args| Ok(text(args)?.is_ascii().into())),
    method("isidentifier()", "Whether it could be a name.", |_, args| {
        match text(args)?.starts_with(char::is_numeric) {
            true => Ok(false.into()),
            false => consists_of(args, |letter| letter.is_alphanumeric() || letter == '_'),
        }
    }),
    method("islower()", "Whether its letters are all lower case.", |_, args| is_cased(args, str::to_lowercase)),
    method("isupper()", "Whether its letters are all upper case.", |_, args| is_cased(args, str::to_uppercase)),
    method("istitle()", "Whether each word is capitalised.", |_, args| is_cased(args, title)),
];

fn text(args: &Args) -> Result<&str> {
    args.receiver.as_str().ok_or_else(|| Error::expected("a str", &args.receiver))
}

fn separator(vm: &mut Vm, args: &Args) -> Result<Rc<str>> {
    Some(args.get::<Rc<str>>(vm, 0)?)
        .filter(|separator| !separator.is_empty())
        .ok_or_else(|| Error::value_error("empty separator"))
}

fn join(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (separator, items) = (text(args)?, vm.collect(&args[0])?);
    let mut parts = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        parts.push(item.as_str().ok_or_else(|| {
            Error::type_error(format!("sequence item {index}: expected str instance, {} found", item.type_name()))
                .help("convert the items first: `map(str, items)`")
        })?);
    }
    vm.reserve_text(parts.iter().map(|part| part.len() + separator.len()).fold(0, usize::saturating_add))?;
    Ok(parts.join(separator).into())
}

fn split(vm: &mut Vm, args: &Args, from_right: bool) -> Result<Value> {
    let separator = args.given(0).map(|_| separator(vm, args)).transpose()?;
    let most = usize::try_from(vm.int(&args[1])?).unwrap_or(usize::MAX);
    let (mut rest, mut parts) = (text(args)?, Vec::new());
    loop {
        let cut = match (&separator, from_right) {
            (Some(separator), false) => rest.split_once(&**separator),
            (Some(separator), true) => rest.rsplit_once(&**separator),
            (None, false) => {
                rest = rest.trim_start();
                rest.split_once(char::is_whitespace)
            }
            (None, true) => {
                rest = rest.trim_end();
                rest.rsplit_once(char::is_whitespace)
            }
        };
        let Some((before, after)) = cut.filter(|_| parts.len() < most) else { break };
        Error::check_items(parts.len() + 1)?;
        parts.push(if from_right { after } else { before });
        rest = if from_right { before } else { after };
    }
    parts.extend((separator.is_some() || !rest.is_empty()).then_some(rest));
    vm.reserve_items(parts.len())?;
    Ok(if from_right { Value::list(parts.into_iter().rev()) } else { Value::list(parts) })
}

fn stripped(vm: &mut Vm, args: &Args) -> Result<impl Fn(char) -> bool + use<>> {
    let letters: Option<Rc<str>> = args.get(vm, 0)?;
    Ok(move |letter: char| letters.as_ref().map_or(letter.is_whitespace(), |letters| letters.contains(letter)))
}

/// How far the text falls short of the width that is the first argument.
fn room(vm: &mut Vm, args: &Args) -> Result<usize> {
    let width = usize::try_from(vm.int(&args[0])?.max(0)).unwrap_or(usize::MAX);
    vm.reserve_text(width)?;
    Ok(width.saturating_sub(text(args)?.chars().count()))
}

fn pad(vm: &mut Vm, args: &Args, before: fn(usize, usize) -> usize) -> Result<Value> {
    let (text, room, fill) = (text(args)?, room(vm, args)?, args.get::<Rc<str>>(vm, 1)?);
    if fill.chars().count() != 1 {
        return Err(Error::type_error("The fill character must be exactly one character long"));
    }
    let before = before(room, room + text.chars().count());
    Ok([&fill.repeat(before), text, &fill.repeat(room - before)].concat().into())
}

/// The part between the arguments `start` and `end`, and how many characters come before it.
fn window<'a>(vm: &mut Vm, args: &'a Args) -> Result<(usize, &'a str)> {
    let text = text(args)?;
    if args[1].is_none() && args[2].is_none() {
        return Ok((0, text));
    }
    let bounds = Slice::new(args[1].clone(), args[2].clone(), Value::None).indices(vm, text.chars().count())?;
    let offset = |index: i64| text.char_indices().nth(index as usize).map_or(text.len(), |(offset, _)| offset);
    Ok((bounds.start as usize, &text[offset(bounds.start)..offset(bounds.stop.max(bounds.start))]))
}

fn has_affix(vm: &mut Vm, args: &Args, has: fn(&str, &str) -> bool) -> Result<Value> {
    let affixes: Vec<Rc<str>> =
        if matches!(args[0], Value::Tuple(_)) { args.get(vm, 0)? } else { vec![args.get(vm, 0)?] };
    let (_, text) = window(vm, args)?;
    Ok(affixes.iter().any(|affix| has(text, affix)).into())
}

fn find(vm: &mut Vm, args: &Args, from_right: bool) -> Result<Option<usize>> {
    let (part, (skipped, text)) = (args.get::<String>(vm, 0)?, window(vm, args)?);
    Ok(if from_right { text.rfind(&part) } else { text.find(&part) }
        .map(|offset| skipped + text[..offset].chars().count()))
}

fn found(index: Option<usize>) -> Result<Value> {
    index.map(Value::from).ok_or_else(|| Error::value_error("substring not found"))
}

/// `is_upper` sees the character before, and the character itself.
fn recase(text: &str, is_upper: fn(Option<char>, char) -> bool) -> String {
    let (mut recased, mut before) = (String::new(), None);
    for letter in text.chars() {
        if is_upper(before.replace(letter), letter) {
            recased.extend(letter.to_uppercase());
        } else {
            recased.extend(letter.to_lowercase());
        }
    }
    recased
}

fn title(text: &str) -> String {
    recase(text, |before, _| !before.is_some_and(char::is_alphabetic))
}

fn consists_of(args: &Args, test: fn(char) -> bool) -> Result<Value> {
    text(args).map(|text| (!text.is_empty() && text.chars().all(test)).into())
}

fn is_cased(args: &Args, recase: fn(&str) -> String) -> Result<Value> {
    text(args).map(|text| (text.to_lowercase() != text.to_uppercase() && recase(text) == text).into())
}

fn make_table(vm: &mut Vm, args: &Args) -> Result<Value> {
    let code = |value: Value| {
        value.as_str().and_then(|text| text.chars().next()).map_or(value.clone(), |letter| u32::from(letter).into())
    };
    let mut entries = match vm.mapping_entries(&args[0])? {
        Some(entries) => entries,
        None if vm.len(&args[0])? != vm.len(&args[1])? => {
            return Err(Error::value_error("the first two maketrans arguments must have equal length"));
        }
        None => vm.collect(&args[0])?.into_iter().zip(vm.collect(&args[1])?.into_iter().map(code)).collect(),
    };
    entries.extend(vm.collect(&args[2])?.into_iter().map(|letter| (letter, Value::None)));
    let table = Dict::new();
    entries.into_iter().try_for_each(|(key, value)| vm.dict_set(&table, &code(key), value))?;
    Ok(Value::Dict(table))
}

fn translate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut translated = String::new();
    for letter in text(args)?.chars() {
        match vm.item(&args[0], &u32::from(letter).into()) {
            Err(error) if error.is(&classes::LOOKUP_ERROR) => translated.push(letter),
            replacement => match replacement? {
                Value::None => {}
                Value::Str(text) => translated.push_str(&text),
                code => translated.push_str(&vm.format(&code, "c")?),
            },
        }
        Error::check_text(translated.len())?;
    }
    Ok(translated.into())
}
