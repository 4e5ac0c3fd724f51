//! A picture of many small shapes, as a few SVG paths: one for each class.

use std::fmt::Write;

use leptos::prelude::*;

use super::{Entry, changed_only};

/// Across and down, in CSS pixels.
pub type Point = (f64, f64);

/// Classes are painted in the order of their first use, and text over them all.
#[derive(Default)]
pub struct Drawing {
    paths: Vec<(&'static str, String)>,
    texts: Vec<Entry>,
}

impl Drawing {
    fn path(&mut self, class: &'static str) -> &mut String {
        let at = self.paths.iter().position(|(known, _)| *known == class).unwrap_or_else(|| {
            self.paths.push((class, String::new()));
            self.paths.len() - 1
        });
        &mut self.paths[at].1
    }

    pub fn rectangle(&mut self, class: &'static str, (x, y): Point, (width, height): Point) {
        _ = write!(self.path(class), "M{x:.2} {y:.2}h{width:.2}v{height:.2}h{:.2}z", -width);
    }

    pub fn line(&mut self, class: &'static str, (x, y): Point, (to_x, to_y): Point) {
        _ = write!(self.path(class), "M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}");
    }

    /// Leaves and arrives upright.
    pub fn curve(&mut self, class: &'static str, (x, y): Point, (to_x, to_y): Point) {
        let middle = f64::midpoint(y, to_y);
        _ = write!(self.path(class), "M{x:.1} {y:.1}C{x:.1} {middle:.1} {to_x:.1} {middle:.1} {to_x:.1} {to_y:.1}");
    }

    pub fn circle(&mut self, class: &'static str, (x, y): Point, radius: f64) {
        _ = write!(self.path(class), "M{x:.1} {:.1}a{radius:.1} {radius:.1} 0 1 0 .01 0z", y - radius);
    }

    /// Centred on the point, unless its class says otherwise.
    pub fn text(&mut self, class: &'static str, (x, y): Point, text: impl ToString) {
        let (x, y, text) = (x.round() as i32, y.round() as i32, text.to_string());
        let key = format!("{class} {x} {y} {text}");
        self.texts.push(Entry::new(key, move || view! { <text class=class x=x y=y>{text}</text> }.into_any()));
    }

    pub fn view(self, label: impl Into<String>, (width, height): Point) -> AnyView {
        let paths = self.paths.into_iter().map(|(class, path)| view! { <path class=class d=path /> });
        // Setting the attributes `width` and `height`, even as they were, makes the browser lay out every text again.
        let pixels = |length: f64| format!("{}px", length.ceil());
        view! {
            <svg class="drawing" role="img" aria-label=label.into() style:width=pixels(width) style:height=pixels(height)>
                {paths.collect_view()}
                {changed_only(self.texts)}
            </svg>
        }
        .into_any()
    }
}

/// Where the pointer is in the drawing that an event came from. Its shapes let events through.
pub fn point_of(event: &web_sys::MouseEvent) -> Option<Point> {
    let target = event_target::<web_sys::Element>(event);
    (target.tag_name() == "svg").then(|| super::pointer_in(&target, event))
}
