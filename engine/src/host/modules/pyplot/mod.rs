//! `matplotlib.pyplot`. Figures are laid out in Python and drawn on a native canvas, as PNG.
//!
//! Knows nothing of where a shown figure goes: the driver takes them from the [`Gallery`].

mod canvas;
mod canvas_object;
mod picture;

use std::collections::VecDeque;

use crate::host::{Error, Module, Result, Value, alias, class, constant, function, submodule, unsupported};
use crate::source::limits;

/// What a driver runs after a program that leaves figures open, as a notebook would.
pub const SHOW_OPEN_FIGURES: &str = "from matplotlib.pyplot import show as __show\n__show()\ndel __show";

#[derive(Default)]
pub struct Gallery {
    pub has_open_figures: bool,
    /// The description and the PNG of each of the latest figures.
    pub shown: VecDeque<(String, Vec<u8>)>,
}

pub static MATPLOTLIB: Module = Module::new(
    "matplotlib",
    "Plots and images.",
    &[&[
        submodule("pyplot", &PYPLOT),
        alias("pylab", "matplotlib.pyplot"),
        submodule("cm", &COLOUR_MAPS),
        submodule("colors", &COLOURS),
        submodule("image", &IMAGE),
        alias("rcParams", "matplotlib.pyplot.rcParams"),
        function("use(backend, force=True)", "Does nothing: there is one backend.", |_, _| Ok(Value::None)),
        constant("__version__", "The release of Matplotlib that ndlab follows.", |_| Ok("3.10.0".into())),
        unsupported("animation", "show an array each frame with a live kernel"),
    ]],
);

static PYPLOT: Module = Module::new(
    "matplotlib.pyplot",
    "Plots and images, shown in the page or saved as PNG.",
    &[&[
        alias("cm", "matplotlib.cm"),
        function("imread(fname, format=None)", "A PNG file as float32 from 0 to 1.", |vm, args| {
            let path = vm.str(&args[0])?;
            Ok(picture::decode(&vm.read_file(&path)?)?.into())
        }),
        class("_Canvas", &canvas_object::CANVAS),
        function("_encode(pixels)", "", |vm, args| Ok(Value::Bytes(picture::encode(&args.get(vm, 0)?)?.into()))),
        function("_check_plots(count)", "", |vm, args| {
            check(args.get(vm, 0)?, limits::FIGURE_PLOTS, "a figure", "plots")
        }),
        function("_check_parts(count, what)", "", |vm, args| {
            check(args.get(vm, 0)?, limits::PLOT_PARTS, "a plot", &args.get::<String>(vm, 1)?)
        }),
        function("_check_size(height, width)", "", |vm, args| {
            Ok(picture::check_size(args.get(vm, 1)?, args.get(vm, 0)?)?.into())
        }),
        function("_set_open(any)", "", |vm, args| {
            vm.state::<Gallery>().has_open_figures = args.get(vm, 0)?;
            Ok(Value::None)
        }),
        function("_publish(description, pixels)", "", |vm, args| {
            let figure = (args.get(vm, 0)?, picture::encode(&args.get(vm, 1)?)?);
            let shown = &mut vm.state::<Gallery>().shown;
            shown.push_back(figure);
            shown.drain(..shown.len().saturating_sub(limits::SHOWN_FIGURES));
            Ok(Value::None)
        }),
    ]],
)
.with_python(&[
    include_str!("current.py"),
    include_str!("figure.py"),
    include_str!("axes.py"),
    include_str!("artists.py"),
    include_str!("contours.py"),
    include_str!("frame.py"),
    include_str!("scales.py"),
]);

static COLOURS: Module = Module::new("matplotlib.colors", "Colours, and how values map to them.", &[])
    .with_python(&[include_str!("colours.py")]);

static COLOUR_MAPS: Module =
    Module::new("matplotlib.cm", "Colour maps by name.", &[]).with_python(&[include_str!("colour_maps.py")]);

static IMAGE: Module = Module::new(
    "matplotlib.image",
    "Image files.",
    &[&[alias("imread", "matplotlib.pyplot.imread"), alias("imsave", "matplotlib.pyplot.imsave")]],
);

/// `count` is a float, so that an integer of any size fits.
fn check(count: f64, most: usize, whole: &str, parts: &str) -> Result<Value> {
    if count <= most as f64 {
        return Ok(Value::None);
    }
    Err(Error::limit(format!("{whole} may have at most {most} {parts}, not {count}"))
        .help("draw fewer, or show all the values as one image with `imshow`"))
}
