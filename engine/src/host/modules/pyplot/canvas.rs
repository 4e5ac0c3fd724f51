//! Smooth lines, marks, boxes and text on opaque pixels. A vector graphics crate would be a tenth of the page's download.

use std::ops::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

/// Red, green, blue and opacity, from 0 to 1.
pub type Colour = [f64; 4];
pub type Point = [f64; 2];

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
    /// Nothing is drawn outside these two corners.
    clip: [Point; 2],
    /// How many more pixels may be touched. Once it is spent, drawing does nothing.
    pub budget: u64,
}

impl Canvas {
    pub fn new(width: usize, height: usize, budget: u64) -> Self {
        let clip = [[0.0; 2], [width as f64, height as f64]];
        Self { width, height, pixels: vec![[255; 4]; width * height], clip, budget }
    }

    pub fn set_clip(&mut self, corners: [Point; 2]) {
        let inside = |[x, y]: Point| [x.max(0.0).min(self.width as f64), y.max(0.0).min(self.height as f64)];
        self.clip = corners.map(inside);
    }

    /// The pixels along `axis` that lie between two coordinates and within the clip.
    fn span(&self, axis: usize, low: f64, high: f64) -> Range<usize> {
        let end = if low <= high { high.min(self.clip[1][axis]).ceil() as usize } else { 0 };
        low.max(self.clip[0][axis]) as usize..end
    }

    fn spend(&mut self, pixels: usize) -> bool {
        self.budget = self.budget.saturating_sub(pixels as u64);
        self.budget > 0
    }

    /// Blends into each pixel of a box the colour that `shade` gives for its centre.
    pub fn paint(&mut self, low: Point, high: Point, shade: &dyn Fn(Point) -> Colour) {
        let (columns, rows) = (self.span(0, low[0], high[0]), self.span(1, low[1], high[1]));
        if !self.spend(columns.len() * rows.len()) {
            return;
        }
        for y in rows {
            for x in columns.clone() {
                let colour = shade([x as f64 + 0.5, y as f64 + 0.5]);
                let opacity = colour[3].min(1.0);
                for (channel, level) in
                    self.pixels[y * self.width + x][..3].iter_mut().zip(colour).filter(|_| opacity > 0.0)
                {
                    *channel = (f64::from(*channel) * (1.0 - opacity) + level * 255.0 * opacity + 0.5) as u8;
                }
            }
        }
    }

    /// Its edges are moved to those of pixels, so that neighbours leave no seam, and it is never thinner than one.
    pub fn fill_box(&mut self, a: Point, b: Point, colour: Colour) {
        if a.iter().chain(&b).all(|coordinate| !coordinate.is_nan()) && a[0] != b[0] && a[1] != b[1] {
            let low = [0, 1].map(|axis| a[axis].min(b[axis]).round());
            self.paint(low, [0, 1].map(|axis| a[axis].max(b[axis]).round().max(low[axis] + 1.0)), &|_| colour);
        }
    }

    /// `shape` is Matplotlib's letter; those without a shape of their own are discs.
    pub fn mark(&mut self, shape: char, centre: Point, radius: f64, colour: Colour) {
        let cross = |x: f64, y: f64| (x.abs().min(y.abs()) - 0.7).max(x.abs().max(y.abs()) - radius);
        let triangle = |across: f64, down: f64| ((2.0 * across.abs() - down - radius) * 0.45).max(down - radius);
        let distance = |x: f64, y: f64| match shape {
            's' => x.abs().max(y.abs()) - 0.9 * radius,
            'D' | 'd' => (x.abs() + y.abs() - 1.3 * radius) * 0.7,
            '+' => cross(x, y),
            'x' | 'X' => cross((x + y) * 0.7, (x - y) * 0.7),
            '*' => cross(x, y).min(cross((x + y) * 0.7, (x - y) * 0.7)),
            '^' => triangle(x, y),
            'v' => triangle(x, -y),
            '<' => triangle(y, x),
            '>' => triangle(y, -x),
            _ => (x * x + y * y).sqrt() - radius,
        };
        let reach = 1.3 * radius + 1.0;
        self.paint(centre.map(|at| at - reach), centre.map(|at| at + reach), &|[x, y]| {
            faded(colour, 0.5 - distance(x - centre[0], y - centre[1]))
        });
    }

    /// A line through the points, broken where one is not finite. `dashes` are lengths drawn and skipped in turn.
    pub fn stroke(&mut self, points: &[Point], colour: Colour, width: f64, dashes: &[f64]) {
        let (points, half) = (thinned(points), width.clamp(0.1, 64.0) / 2.0);
        // Coverage is gathered first, so that a translucent line is not darker at its joints.
        let mut coverage = vec![0u8; self.pixels.len()];
        let (mut low, mut high, mut travelled) = ([f64::MAX; 2], [f64::MIN; 2], 0.0);
        for pair in points.windows(2) {
            let (start, step) = (pair[0], [0, 1].map(|axis| pair[1][axis] - pair[0][axis]));
            let length = step[0].hypot(step[1]);
            if !length.is_finite() || length == 0.0 {
                continue;
            }
            let least = [0, 1].map(|axis| pair[0][axis].min(pair[1][axis]) - half - 1.0);
            let most = [0, 1].map(|axis| pair[0][axis].max(pair[1][axis]) + half + 1.0);
            (low, high) =
                ([0, 1].map(|axis| low[axis].min(least[axis])), [0, 1].map(|axis| high[axis].max(most[axis])));
            let major = usize::from(step[1].abs() > step[0].abs());
            let (minor, reach, lines) = (1 - major, 1.5 * half + 1.0, self.span(major, least[major], most[major]));
            if !self.spend(lines.len() * 2 * reach as usize) {
                return;
            }
            for line in lines {
                let middle = start[minor] + (line as f64 + 0.5 - start[major]) * step[minor] / step[major];
                for across in self.span(minor, middle - reach, middle + reach) {
                    let [x, y] = if major == 0 { [line, across] } else { [across, line] };
                    let offset = [x as f64 + 0.5 - start[0], y as f64 + 0.5 - start[1]];
                    let along = ((offset[0] * step[0] + offset[1] * step[1]) / length).max(0.0).min(length);
                    let [dx, dy] = [0, 1].map(|axis| offset[axis] - step[axis] * along / length);
                    if is_drawn(dashes, travelled + along) {
                        let slot = &mut coverage[y * self.width + x];
                        *slot = (*slot).max(((half + 0.5 - (dx * dx + dy * dy).sqrt()) * 255.0) as u8);
                    }
                }
            }
            travelled += length;
        }
        let columns = self.width;
        self.paint(low, high, &|[x, y]| faded(colour, f64::from(coverage[y as usize * columns + x as usize]) / 255.0));
    }

    /// One line of text from its top left corner, or if `upwards` from what would be that corner before turning.
    pub fn text(&mut self, corner: Point, text: &str, colour: Colour, upwards: bool) {
        let glyph = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        let [mut x, mut y] = corner.map(f64::round);
        for glyph in text.chars().filter_map(|letter| glyph(letter).or_else(|| glyph('?'))) {
            let (width, height) = (glyph.width() as f64, glyph.height() as f64);
            let (low, high) =
                if upwards { ([x, y - width], [x + height, y]) } else { ([x, y], [x + width, y + height]) };
            self.paint(low, high, &|at| {
                let (column, row) = if upwards { (y - at[1], at[0] - x) } else { (at[0] - x, at[1] - y) };
                faded(colour, glyph.pixel(column as usize, row as usize).map_or(0.0, f64::from) / 220.0)
            });
            (x, y) = if upwards { (x, y - width) } else { (x + width, y) };
        }
    }
}

fn faded([red, green, blue, opacity]: Colour, coverage: f64) -> Colour {
    [red, green, blue, opacity * coverage.clamp(0.0, 1.0)]
}

fn is_drawn(dashes: &[f64], distance: f64) -> bool {
    if dashes.is_empty() {
        return true;
    }
    let mut left = distance % dashes.iter().sum::<f64>();
    let reached = dashes.iter().position(|dash| {
        left -= dash;
        left < 0.0
    });
    reached.is_none_or(|number| number % 2 == 0)
}

/// Of many points in a row within one column of pixels, keeps the ends and the extremes, which look the same.
fn thinned(points: &[Point]) -> Vec<Point> {
    let mut kept = Vec::new();
    for run in points.chunk_by(|a, b| a[0].floor() == b[0].floor() && (a[1] + b[1]).is_finite()) {
        if let [first, _, _, _, .., last] = *run {
            let extreme =
                |sign: f64| run.iter().fold(first, |best, &at| if sign * at[1] > sign * best[1] { at } else { best });
            kept.extend([first, extreme(-1.0), extreme(1.0), last]);
        } else {
            kept.extend(run);
        }
    }
    kept
}
