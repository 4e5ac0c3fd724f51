//! Colour scales that people with any common kind of colour vision can read.

use ndlab::session::ValueRange;

const LEVELS: usize = 256;

/// A scale laid over a range of values. They are halved, so that the widest range of floats does not overflow.
pub struct Palette {
    colours: [[u8; 3]; LEVELS],
    half_min: f64,
    half_span: f64,
}

impl Palette {
    pub fn colour(&self, value: f64) -> [u8; 3] {
        let share = if self.half_span > 0.0 { (value / 2.0 - self.half_min) / self.half_span } else { 0.5 };
        self.colours[((share * LEVELS as f64) as usize).min(LEVELS - 1)]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Rises steadily in lightness.
    Viridis,
    /// Blue below zero and orange above it.
    Diverging,
    Grey,
}

impl Scale {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Viridis, "Viridis"), (Self::Diverging, "Diverging"), (Self::Grey, "Grey")];

    /// Evenly spaced, as 0xRRGGBB.
    fn stops(self) -> &'static [u32] {
        match self {
            Self::Viridis => {
                &[0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725]
            }
            Self::Diverging => &[0x16407f, 0x5b93d1, 0xf4f3f0, 0xeb9f45, 0x8c3f00],
            Self::Grey => &[0x000000, 0xffffff],
        }
    }

    /// The values at the scale's two ends.
    pub fn ends(self, range: ValueRange) -> ValueRange {
        let reach = range.min.abs().max(range.max.abs());
        if self == Self::Diverging { ValueRange { min: -reach, max: reach } } else { range }
    }

    pub fn palette(self, range: ValueRange) -> Palette {
        let ValueRange { min, max } = self.ends(range);
        let colours = std::array::from_fn(|level| self.colour(level as f64 / (LEVELS - 1) as f64));
        Palette { colours, half_min: min / 2.0, half_span: max / 2.0 - min / 2.0 }
    }

    fn colour(self, share: f64) -> [u8; 3] {
        let stops = self.stops();
        let position = share * (stops.len() - 1) as f64;
        let below = (position as usize).min(stops.len() - 2);
        let blend = position - below as f64;
        [16, 8, 0].map(|shift| {
            let channel = |stop: u32| f64::from((stop >> shift) & 0xff);
            (channel(stops[below]) * (1.0 - blend) + channel(stops[below + 1]) * blend).round() as u8
        })
    }

    pub fn css_gradient(self) -> String {
        let stops: Vec<String> = self.stops().iter().map(|stop| format!("#{stop:06x}")).collect();
        format!("linear-gradient(to right, {})", stops.join(", "))
    }
}
