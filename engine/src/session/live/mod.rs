//! Live functions: one call for each frame, and edits that replace functions without starting again.
//!
//! A frame is a line of Python run among the document's variables. This must not know clocks or screens: the caller
//! asks for each frame.

mod declaration;
mod revision;

use std::fmt::Write;

use super::finding::finding;
use super::plane::Table;
use super::{Answer, Checking, Event, Frame, FrameImage, LiveFunction, Outcome, Plane, Pointer, Refusal, Region};
use super::{Run, Session, sketch};
use crate::host::Value;
use crate::host::modules::numba::kernel::array_of;
use crate::runtime;
use crate::source::{Code, Diagnostic, Span, limits};

/// The variable that holds a frame between the call and its picture.
const RESULT: &str = "__frame__";

#[derive(Default)]
pub(super) struct Live {
    /// With the place of its name.
    function: Option<(LiveFunction, Span)>,
    /// Whether the caller has heard what the present text declares.
    is_announced: bool,
    /// Whether a frame has been checked since the text was loaded.
    is_checked: bool,
    /// Whether the code that is running is a frame.
    pub is_calling: bool,
}

impl Session {
    pub(super) fn begin_frame(&mut self, values: &[f64], pointer: Option<Pointer>) -> Answer<()> {
        if self.is_busy() {
            return Err(Refusal("the program is still running".to_owned()));
        }
        let run = self.last_run()?;
        let (function, _) =
            run.live.function.as_ref().ok_or_else(|| Refusal("the program has no live function".to_owned()))?;
        run.load_code(&call(function, values, pointer)?);
        // Every frame runs the same kernels, so only the first pays for the check.
        run.runtime.set_checking(match run.options.checking {
            Checking::Always if !run.live.is_checked => runtime::Checking::Always,
            Checking::OnSimulator if !run.live.is_checked => runtime::Checking::OnSimulator,
            _ => runtime::Checking::Never,
        });
        run.log().copied_bytes = limits::CHANGE_TRACKING_BYTES;
        (run.live.is_calling, run.live.is_checked) = (true, true);
        Ok(())
    }
}

fn call(function: &LiveFunction, values: &[f64], pointer: Option<Pointer>) -> Answer<String> {
    let position = pointer.iter().flat_map(|pointer| [&pointer.x, &pointer.y]);
    if values.len() != function.sliders.len() || values.iter().chain(position).any(|value| !value.is_finite()) {
        return Err(Refusal(format!("`{}` needs a finite value for each of its sliders", function.name)));
    }
    // Writing to a string cannot fail.
    let mut code = format!("{RESULT} = {}(", function.name);
    for (slider, &value) in function.sliders.iter().zip(values) {
        let text = if slider.whole { (value.round() as i64).to_string() } else { format!("{value:?}") };
        let _ = write!(code, "{}={text}, ", slider.name);
    }
    match pointer.filter(|_| function.takes_pointer) {
        Some(Pointer { x, y, pressed }) => {
            let _ = write!(code, "pointer=({x:?}, {y:?}, {})", if pressed { "True" } else { "False" });
        }
        None if function.takes_pointer => code.push_str("pointer=None"),
        None => {}
    }
    Ok(code + ")")
}

impl Run {
    /// After the document has run: says, once, whether it has a live function.
    pub(super) fn announce_live(&mut self, emit: &mut dyn FnMut(Event)) {
        if std::mem::replace(&mut self.live.is_announced, true) {
            return;
        }
        self.live.function = declaration::find(&self.source).unwrap_or_else(|warning| {
            emit(Event::Found(finding(&self.source, &warning)));
            None
        });
        emit(Event::Live(self.live.function.as_ref().map(|(function, _)| function.clone())));
    }

    pub(super) async fn end_frame(&mut self, outcome: Outcome, emit: &mut dyn FnMut(Event)) {
        if outcome == Outcome::Completed {
            match self.take_frame().await {
                Ok(frame) => return emit(Event::Frame(frame)),
                Err(Refusal(message)) => {
                    let span = self.live.function.as_ref().map_or(Span::NONE, |(_, span)| *span);
                    emit(Event::Found(finding(&self.source, &Diagnostic::error(Code::Type, span, message))));
                }
            }
        }
        self.summarise(Outcome::Failed, emit);
    }

    async fn take_frame(&mut self) -> Answer<Frame> {
        let result = self.vm.globals().into_iter().find(|(name, _)| **name == *RESULT);
        self.vm.set_global(RESULT, Value::None);
        let unfit = || {
            Refusal("a live function must return an array of shape (rows, columns) or (rows, columns, 3 or 4)".into())
        };
        let array = result.and_then(|(_, value)| array_of(&value)).ok_or_else(unfit)?;
        let side = limits::FRAME_SIDE;
        let image = match array.shape() {
            _ if array.size() == 0 => return Err(unfit()),
            [_, _] => {
                let table = Table::new(&array, None, &Plane::default()).await?;
                FrameImage::Values(sketch::heat_map(&table, Plane::default(), Region::ALL, side, side)?)
            }
            [_, _, 3 | 4] => FrameImage::Colours(sketch::picture(&array, String::new(), side, side).await?),
            _ => return Err(unfit()),
        };
        Ok(Frame { rows: array.shape()[0] as u64, columns: array.shape()[1] as u64, image })
    }
}
