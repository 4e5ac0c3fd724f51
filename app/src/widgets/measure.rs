//! The size of an element, the pointer's place in it, and which part of it is in view.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, MouseEvent, ResizeObserver};

/// In CSS pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

struct Observation {
    observer: ResizeObserver,
    _on_resize: Closure<dyn Fn()>,
}

impl Drop for Observation {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// The room inside an element, less its scroll bars. It is zero until the element is laid out.
pub fn measure(element: NodeRef<Div>) -> Memo<Size> {
    let size = RwSignal::new(Size::default());
    Effect::new(move |_: Option<Option<Observation>>| {
        let element = element.get()?;
        let measured = element.clone();
        let on_resize = Closure::<dyn Fn()>::new(move || {
            size.try_set(Size { width: measured.client_width().into(), height: measured.client_height().into() });
        });
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok()?;
        observer.observe(&element);
        Some(Observation { observer, _on_resize: on_resize })
    });
    Memo::new(move |_| size.get())
}

/// The pointer's offset from an element's top left corner.
pub fn pointer_in(element: &Element, event: &MouseEvent) -> (f64, f64) {
    let bounds = element.get_bounding_client_rect();
    (f64::from(event.client_x()) - bounds.left(), f64::from(event.client_y()) - bounds.top())
}

/// Scrolls a row so that one child is in its middle, whenever `index` changes. The row must be positioned.
/// `scrollIntoView` would also scroll a page that embeds this one.
pub fn keep_in_view(row: NodeRef<Div>, index: impl Fn() -> Option<usize> + Send + Sync + 'static) {
    let index = Memo::new(move |_| index());
    Effect::new(move |_| {
        let (row, index) = (row.get()?, index.get()?);
        request_animation_frame(move || {
            if let Some(child) = row.children().item(index as u32).map(JsCast::unchecked_into::<HtmlElement>) {
                row.set_scroll_left(child.offset_left() + (child.offset_width() - row.client_width()) / 2);
            }
        });
        Some(())
    });
}
