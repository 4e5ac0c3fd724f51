//! Live functions, as the page drives them.

use ndlab::session::{Document, Event, FrameImage, Pointer, Request, RunOptions, Session, ValueRange};
use ndlab_tests::Transcript;

const PROGRAM: &str = "import numpy as np
from numba import cuda

@cuda.jit
def grow(grid, by):
    x, y = cuda.grid(2)
    grid[y, x] += by

grid = np.zeros((1, 2))

# live: by -1 to 4.5, times 1 to 1_000, return 0 to 9
def frame(pointer, by=0.5, times=2):
    for _ in range(times):
        grow[(1, 1), (2, 1)](grid, by)
    if pointer is not None and pointer[2]:
        grid[int(pointer[1]), int(pointer[0])] = 100
    return grid
";

struct Player(Session);

impl Player {
    fn new() -> Self {
        Self(Session::new())
    }

    fn ask(&mut self, request: Request) -> Vec<Event> {
        pollster::block_on(self.0.ask(request))
    }

    fn revise(&mut self, text: &str) -> Vec<Event> {
        let mut options = RunOptions::default();
        options.device = Some("sim".to_owned());
        self.ask(Request::Revise { document: Document::new("live.py", text), options })
    }

    /// The frame's values, or else its findings.
    fn frame(&mut self, by: f64, pointer: Option<Pointer>) -> Result<Vec<f64>, String> {
        let events = self.ask(Request::Frame { values: vec![by, 2.0], pointer });
        match events.last() {
            Some(Event::Frame(frame)) if let FrameImage::Values(map) = &frame.image => Ok(map.values.clone()),
            Some(Event::Refused(reason)) => Err(reason.clone()),
            _ => Err(Transcript::of(events).rendered()),
        }
    }
}

#[test]
fn the_comment_declares_sliders_and_a_range() {
    let events = Player::new().revise(PROGRAM);
    let live = events.iter().find_map(|event| if let Event::Live(live) = event { live.clone() } else { None }).unwrap();
    let sliders: Vec<_> =
        live.sliders.iter().map(|slider| (&*slider.name, slider.range.max, slider.start, slider.whole)).collect();
    assert_eq!(sliders, [("by", 4.5, 0.5, false), ("times", 1000.0, 2.0, true)]);
    assert_eq!((live.takes_pointer, live.range), (true, Some(ValueRange { min: 0.0, max: 9.0 })));
}

#[test]
fn a_wrong_comment_is_a_warning_at_its_line() {
    let mistakes = [
        ("speed 0 to 1", "no parameter `speed`"),
        ("by 3 to 1", "rising range"),
        ("by 0 1", "rising range"),
        ("by 0 to inf", "rising range"),
        ("by 1 to 2", "default of `by`"),
        ("times 0 to 5", "already gets a value"),
    ];
    for (range, complaint) in mistakes {
        let mut player = Player::new();
        let transcript = Transcript::of(player.revise(&PROGRAM.replace("by -1 to 4.5", range)));
        let [warning] = &transcript.findings[..] else { panic!("{range}: {}", transcript.rendered()) };
        assert!(warning.message.contains(complaint), "{}", warning.message);
        assert_eq!(warning.place.unwrap().line, 11);
        assert!(player.frame(1.0, None).unwrap_err().contains("no live function"));
    }
}

#[test]
fn frames_get_the_sliders_and_the_pointer() {
    let mut player = Player::new();
    player.revise(PROGRAM);
    assert_eq!(player.frame(1.5, None), Ok(vec![3.0, 3.0]));
    assert_eq!(player.frame(-1.0, Some(Pointer { x: 1.5, y: 0.5, pressed: true })), Ok(vec![1.0, 100.0]));
    assert!(player.frame(f64::NAN, None).unwrap_err().contains("finite"));
}

#[test]
fn an_edit_to_a_function_keeps_the_arrays_and_any_other_starts_again() {
    let mut player = Player::new();
    player.revise(PROGRAM);
    assert_eq!(player.frame(1.0, None), Ok(vec![2.0, 2.0]));
    let edited = PROGRAM.replace("+= by", "+= 10 * by");
    player.revise(&edited);
    assert_eq!(player.frame(1.0, None), Ok(vec![22.0, 22.0]));
    player.revise(&edited.replace("np.zeros", "np.ones"));
    assert_eq!(player.frame(1.0, None), Ok(vec![21.0, 21.0]));
}

#[test]
fn an_edit_to_a_kernel_that_top_level_code_holds_starts_again() {
    let held = PROGRAM.replace("grow[(1, 1), (2, 1)](", "bound(") + "bound = grow[(1, 1), (2, 1)]\n";
    let mut player = Player::new();
    player.revise(&held);
    assert_eq!(player.frame(1.0, None), Ok(vec![2.0, 2.0]));
    player.revise(&held.replace("+= by", "-= by"));
    assert_eq!(player.frame(1.0, None), Ok(vec![-2.0, -2.0]));
}

#[test]
fn the_first_frame_after_an_edit_is_checked_in_the_new_text() {
    let mut player = Player::new();
    player.revise(PROGRAM);
    player.frame(1.0, None).unwrap();
    player.revise(&format!("\n\n{}", PROGRAM.replace("grid[y, x] += by", "grid[y, 0] += by + x")));
    let findings = player.frame(1.0, None).unwrap_err();
    assert!(findings.contains("data-race") && findings.contains("live.py:9:"), "{findings}");
}

#[test]
fn a_result_that_is_no_image_is_an_error() {
    for result in ["None", "grid[0]", "grid[:0]"] {
        let mut player = Player::new();
        player.revise(&PROGRAM.replace("return grid", &format!("return {result}")));
        assert!(player.frame(1.0, None).unwrap_err().contains("must return an array"), "{result}");
    }
}
