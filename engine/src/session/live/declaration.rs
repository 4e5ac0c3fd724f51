//! The comment that makes a function live: `# live`, or `# live: rate 0.0 to 0.25, steps 1 to 40, return 0 to 100`.

use crate::session::{LiveFunction, Slider, ValueRange};
use crate::source::{Code, Diagnostic, Result, Source, Span};
use crate::syntax::{self, FunctionDef, StmtKind};

const EXAMPLE: &str = "write `# live: rate 0.0 to 1.0, steps 1 to 40`, with a parameter's name before each range";

/// The last top-level function with the comment on the line above it, and the place of its name.
pub(super) fn find(source: &Source) -> Result<Option<(LiveFunction, Span)>> {
    if !source.text().contains("# live") {
        return Ok(None);
    }
    for statement in syntax::parse(source.text())?.body.iter().rev() {
        let StmtKind::FunctionDef(function) = &statement.kind else { continue };
        let before = source.slice(Span::new(0, function.span.start)).trim_end();
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default().trim_start();
        let Some(ranges) = line.strip_prefix("# live:").or((line == "# live").then_some("")) else { continue };
        let comment = Span::new((before.len() - line.len()) as u32, before.len() as u32);
        let warning = |problem| {
            let message = format!("`{}` cannot be live: {problem}", function.name.name);
            Diagnostic::warning(Code::Value, comment, message).help(EXAMPLE)
        };
        return Ok(Some((read(source, function, ranges).map_err(warning)?, function.name.span)));
    }
    Ok(None)
}

fn read(source: &Source, function: &FunctionDef, ranges: &str) -> Result<LiveFunction, String> {
    let parameter = |name: &str| function.parameters.iter().find(|parameter| *parameter.name == *name);
    let mut live = LiveFunction {
        name: function.name.name.to_string(),
        sliders: Vec::new(),
        takes_pointer: parameter("pointer").is_some(),
        range: None,
    };
    for part in ranges.split(',').map(str::trim).filter(|part| !part.is_empty()) {
        let not_a_range = || format!("`{part}` is not a name and a rising range");
        let [name, low, "to", high] = part.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(not_a_range());
        };
        let ends = number(low).zip(number(high)).filter(|(min, max)| min < max);
        let range = ends.map(|(min, max)| ValueRange { min, max }).ok_or_else(not_a_range)?;
        if name == "return" {
            live.range = Some(range);
            continue;
        }
        if name == "pointer" || live.sliders.iter().any(|slider| slider.name == name) {
            return Err(format!("`{name}` already gets a value"));
        }
        let parameter = parameter(name).ok_or_else(|| format!("it has no parameter `{name}`"))?;
        let start = parameter.default.as_ref().map_or(low, |default| source.slice(default.span));
        let whole = [low, high, start].iter().all(|text| text.replace('_', "").parse::<i64>().is_ok());
        let start = number(start).filter(|start| (range.min..=range.max).contains(start));
        let start = start.ok_or_else(|| format!("the default of `{name}` is not a number from {low} to {high}"))?;
        live.sliders.push(Slider { name: name.to_owned(), range, start, whole });
    }
    Ok(live)
}

fn number(text: &str) -> Option<f64> {
    text.replace('_', "").parse().ok().filter(|value: &f64| value.is_finite())
}
