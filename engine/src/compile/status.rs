//! Puts into words what shaders left in the status buffer.

use std::fmt::Write;
use std::slice::Iter;

use super::Plan;
use crate::ir::{Action, Dialect, Piece};
use crate::passes::{Site, word};
use crate::scalar::{DType, Scalar, printf};
use crate::source::{Diagnostic, limits};

pub(crate) const STATUS_HEADER_BYTES: usize = 4 * word::LOG;
pub(crate) const STATUS_BYTES: usize = STATUS_HEADER_BYTES + 4 * limits::PRINT_LOG_WORDS as usize;

/// Each item has the tag of the launch that it came from.
pub(crate) struct Status {
    pub output: Vec<(u32, String)>,
    pub fault: Option<(u32, Diagnostic)>,
    /// Whether kernels printed more than the log holds.
    pub overflowed: bool,
}

/// `words` is the header, and the log too if a kernel could print.
pub(crate) fn read_status<'a>(words: &[u32], plan_of: &dyn Fn(u32) -> Option<&'a Plan>) -> Status {
    let (header, log) = words.split_at(word::LOG);
    let mut records = log[..log.len().min(header[word::LOGGED] as usize)].iter();
    let output = std::iter::from_fn(|| printed(&mut records, plan_of)).collect();
    let fault = (header[word::FAILED] != 0).then(|| {
        let fault = fault(&mut header[word::FAULT..].iter(), plan_of);
        (header[word::FAULT], fault.unwrap_or_else(|| Diagnostic::internal("a kernel failed, and did not say where")))
    });
    Status { output, fault, overflowed: header[word::ASKED] > header[word::LOGGED] }
}

fn site(plan: &Plan, number: u32) -> Option<&Site> {
    plan.dispatches.first()?.shader.lowered.sites.get(number as usize)
}

fn scalar(words: &mut Iter<u32>, dtype: DType) -> Option<Scalar> {
    let low = u64::from(*words.next()?);
    let high = if dtype.size() == 8 { u64::from(*words.next()?) } else { 0 };
    Some(Scalar::from_bits(dtype, (high << 32 | low) & dtype.mask()))
}

fn printed<'a>(words: &mut Iter<u32>, plan_of: &dyn Fn(u32) -> Option<&'a Plan>) -> Option<(u32, String)> {
    let tag = *words.next()?;
    let site = site(plan_of(tag)?, *words.next()?)?;
    let Action::Print(pieces) = &site.statement.action else { return None };
    let (mut text, mut dtypes) = (String::new(), site.dtypes.iter());
    for piece in pieces {
        match piece {
            Piece::Text(piece) => text += piece,
            Piece::Value(_, Some(conversion)) => text += &printf(conversion, scalar(words, *dtypes.next()?)?),
            Piece::Value(_, None) => write!(text, "{}", scalar(words, *dtypes.next()?)?).ok()?,
        }
    }
    Some((tag, text))
}

fn fault<'a>(words: &mut Iter<u32>, plan_of: &dyn Fn(u32) -> Option<&'a Plan>) -> Option<Diagnostic> {
    let plan = plan_of(*words.next()?)?;
    let site = site(plan, *words.next()?)?;
    let Action::Trap(trap) = &site.statement.action else { return None };
    let item = work_item(plan, [*words.next()?, *words.next()?, *words.next()?]);
    let dtypes = site.dtypes.get(3..)?;
    let mut texts = trap.message.splitn(dtypes.len() + 1, "{}");
    let mut message = texts.next()?.to_owned();
    for (text, &dtype) in texts.zip(dtypes) {
        // The header has room for a few values only.
        message += &scalar(words, dtype).map_or("...".to_owned(), |value| value.to_string());
        message += text;
    }
    let span = site.statement.span;
    let mut error = Diagnostic::error(trap.code, span, message).label(span, format!("in work-item {item}"));
    error.help.clone_from(&trap.help);
    Some(error)
}

/// A global id, with its axes in the order that the kernel's dialect counts them.
fn work_item(plan: &Plan, id: [u32; 3]) -> String {
    let rank = plan.global.iter().rposition(|&size| size > 1).map_or(1, |last| last + 1);
    let mut axes: Vec<String> = id[..rank].iter().map(u32::to_string).collect();
    if plan.dispatches[0].shader.lowered.target.dialect == Dialect::Dpex {
        axes.reverse();
    }
    if rank == 1 { axes.concat() } else { format!("({})", axes.join(", ")) }
}
