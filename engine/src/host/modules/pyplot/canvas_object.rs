//! The canvas as the Python half of this module sees it: coordinates and colours come as arrays.

use std::cell::RefCell;
use std::rc::Rc;

use super::canvas::{Canvas, Colour};
use super::picture::check_size;
use crate::array::Array;
use crate::host::{Args, Error, FromValue, NativeClass, Object, Result, Value, Vm, method};
use crate::source::limits;

struct CanvasObject(RefCell<Canvas>);

impl Object for CanvasObject {
    fn class(&self) -> &'static NativeClass {
        &CANVAS
    }
}

/// An array's elements, `N` at a time.
struct Groups<const N: usize>(Vec<[f64; N]>);

impl<const N: usize> FromValue for Groups<N> {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        Ok(Self(Array::from_value(vm, value)?.to_vec::<f64>()?.as_chunks().0.to_vec()))
    }
}

impl<const N: usize> Groups<N> {
    /// One group may stand for all.
    fn at(&self, number: usize) -> [f64; N] {
        self.0.get(number).or(self.0.first()).copied().unwrap_or([0.0; N])
    }
}

fn draw(args: &Args, drawing: &dyn Fn(&mut Canvas)) -> Result<Value> {
    let object = args.this::<CanvasObject>()?;
    let canvas = &mut *object.0.borrow_mut();
    drawing(canvas);
    if canvas.budget == 0 {
        return Err(Error::limit("this figure has too much to draw").help("plot a sample, such as `x[::100]`"));
    }
    Ok(Value::None)
}

pub static CANVAS: NativeClass = NativeClass::new(
    "matplotlib.pyplot._Canvas",
    "",
    &[&[
        method("clip(corners)", "", |vm, args| {
            let corners: Groups<2> = args.get(vm, 0)?;
            draw(args, &|canvas| canvas.set_clip([corners.at(0), corners.at(1)]))
        }),
        method("stroke(points, colour, width, dashes)", "", |vm, args| {
            let (points, colour, width, dashes): (Groups<2>, Groups<4>, f64, Vec<f64>) = args.unpack(vm)?;
            draw(args, &|canvas| canvas.stroke(&points.0, colour.at(0), width, &dashes))
        }),
        method("marks(shape, centres, radii, colours)", "", |vm, args| {
            let (shape, centres, radii, colours): (Rc<str>, Groups<2>, Groups<1>, Groups<4>) = args.unpack(vm)?;
            draw(args, &|canvas| {
                for (number, &centre) in centres.0.iter().enumerate() {
                    canvas.mark(shape.chars().next().unwrap_or('o'), centre, radii.at(number)[0], colours.at(number));
                }
            })
        }),
        method("boxes(corners, colours)", "", |vm, args| {
            let (boxes, colours): (Groups<4>, Groups<4>) = args.unpack(vm)?;
            draw(args, &|canvas| {
                for (number, &[left, top, right, bottom]) in boxes.0.iter().enumerate() {
                    canvas.fill_box([left, top], [right, bottom], colours.at(number));
                }
            })
        }),
        method("paste(left, top, width, colours)", "", |vm, args| {
            let (left, top, width, colours): (f64, f64, usize, Groups<4>) = args.unpack(vm)?;
            let corner = [left + width as f64, top + (colours.0.len() / width.max(1)) as f64];
            let shade = |[x, y]: [f64; 2]| -> Colour { colours.at((y - top) as usize * width + (x - left) as usize) };
            draw(args, &|canvas| canvas.paint([left, top], corner, &shade))
        }),
        method("text(left, top, text, colour, upwards)", "", |vm, args| {
            let (left, top, text, colour, upwards): (f64, f64, Rc<str>, Groups<4>, bool) = args.unpack(vm)?;
            draw(args, &|canvas| canvas.text([left, top], &text, colour.at(0), upwards))
        }),
        method("pixels()", "", |_, args| {
            let object = args.this::<CanvasObject>()?;
            let canvas = object.0.borrow();
            let shape = [canvas.height, canvas.width, 4];
            Ok(Array::build(&shape, |bytes: &mut [u8]| bytes.copy_from_slice(canvas.pixels.as_flattened()))?.into())
        }),
    ]],
)
.constructor("_Canvas(width, height)", |vm, args| {
    let (width, height) = args.unpack(vm)?;
    check_size(width, height)?;
    Ok(Value::object(CanvasObject(RefCell::new(Canvas::new(width, height, limits::PAINTED_PIXELS)))))
});
