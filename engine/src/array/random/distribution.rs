//! The named distributions. Each consumes random bits in the order that NumPy's does.

use super::Generator;

/// A distribution of up to two parameters, in NumPy's order. Counts come out as whole floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Distribution {
    Uniform,
    Normal,
    Exponential,
    Gamma,
    Beta,
    StandardT,
    Poisson,
    Binomial,
    Geometric,
}

impl Distribution {
    pub fn gives_counts(self) -> bool {
        matches!(self, Self::Poisson | Self::Binomial | Self::Geometric)
    }

    /// NumPy's complaint about parameters outside the distribution's domain. Drawing with those might never end.
    pub fn complaint(self, a: f64, b: f64) -> Option<&'static str> {
        let outside = |value: f64, low: f64, high: f64| !(low..=high).contains(&value);
        match self {
            Self::Uniform if !(b - a).is_finite() => Some("Range exceeds valid bounds"),
            Self::Normal | Self::Gamma if b < 0.0 => Some("scale < 0"),
            Self::Exponential if a < 0.0 => Some("scale < 0"),
            Self::Gamma if outside(a, 0.0, f64::MAX) => Some("shape < 0"),
            Self::Beta if outside(a, 1e-100, f64::MAX) => Some("a <= 0"),
            Self::Beta if outside(b, 1e-100, f64::MAX) => Some("b <= 0"),
            Self::StandardT if outside(a, f64::MIN_POSITIVE, f64::MAX) => Some("df <= 0"),
            Self::Poisson if a > 9e18 => Some("lam value too large"),
            Self::Poisson if outside(a, 0.0, 9e18) => Some("lam < 0 or lam is NaN"),
            Self::Binomial if outside(a, 0.0, 9e15) => Some("n < 0"),
            Self::Binomial if outside(b, 0.0, 1.0) => Some("p < 0, p > 1 or p is NaN"),
            Self::Geometric if outside(a, f64::MIN_POSITIVE, 1.0) => Some("p <= 0, p > 1 or p contains NaNs"),
            _ => None,
        }
    }

    pub fn draw(self, generator: &mut Generator, a: f64, b: f64) -> f64 {
        match self {
            Self::Uniform => a + (b - a) * generator.uniform(),
            Self::Normal => a + b * generator.standard_normal(),
            Self::Exponential => a * generator.standard_exponential(),
            Self::Gamma => b * gamma(generator, a),
            Self::Beta => beta(generator, a, b),
            Self::StandardT => (a / 2.0).sqrt() * generator.standard_normal() / gamma(generator, a / 2.0).sqrt(),
            Self::Poisson => poisson(generator, a),
            Self::Binomial => binomial(generator, a.floor(), b),
            Self::Geometric => geometric(generator, a),
        }
    }
}

fn gamma(generator: &mut Generator, shape: f64) -> f64 {
    if shape == 0.0 {
        return 0.0;
    }
    if shape == 1.0 {
        return generator.standard_exponential();
    }
    if shape < 1.0 {
        loop {
            let (uniform, exponential) = (generator.uniform(), generator.standard_exponential());
            let tail = if uniform <= 1.0 - shape { None } else { Some(-((1.0 - uniform) / shape).ln()) };
            let x = tail.map_or(uniform, |tail| 1.0 - shape + shape * tail).powf(1.0 / shape);
            if x <= exponential + tail.unwrap_or(0.0) {
                return x;
            }
        }
    }
    // Marsaglia and Tsang.
    let d = shape - 1.0 / 3.0;
    let c = 1.0 / (9.0 * d).sqrt();
    loop {
        let x = generator.standard_normal();
        let root = 1.0 + c * x;
        if root <= 0.0 {
            continue;
        }
        let (cube, uniform) = (root * root * root, generator.uniform());
        if uniform < 1.0 - 0.0331 * (x * x) * (x * x) || uniform.ln() < 0.5 * x * x + d * (1.0 - cube + cube.ln()) {
            return d * cube;
        }
    }
}

fn beta(generator: &mut Generator, a: f64, b: f64) -> f64 {
    if a > 1.0 || b > 1.0 {
        let first = gamma(generator, a);
        return first / (first + gamma(generator, b));
    }
    // Jöhnk.
    loop {
        let (u, v) = (generator.uniform(), generator.uniform());
        let (x, y) = (u.powf(1.0 / a), v.powf(1.0 / b));
        if x + y > 0.0 && x + y <= 1.0 {
            return x / (x + y);
        }
        if x + y == 0.0 {
            return 1.0 / (1.0 + (v.ln() / b - u.ln() / a).exp());
        }
    }
}

fn poisson(generator: &mut Generator, mean: f64) -> f64 {
    if mean == 0.0 {
        return 0.0;
    }
    if mean < 10.0 {
        let (floor, mut product, mut count) = ((-mean).exp(), generator.uniform(), 0.0);
        while product > floor {
            product *= generator.uniform();
            count += 1.0;
        }
        return count;
    }
    // Hörmann's transformed rejection.
    let b = 0.931 + 2.53 * mean.sqrt();
    let a = -0.059 + 0.02483 * b;
    let (inverse_alpha, squeeze) = (1.1239 + 1.1328 / (b - 3.4), 0.9277 - 3.6224 / (b - 2.0));
    loop {
        let (u, v) = (generator.uniform() - 0.5, generator.uniform());
        let margin = 0.5 - u.abs();
        let count = ((2.0 * a / margin + b) * u + mean + 0.43).floor();
        if margin >= 0.07 && v <= squeeze {
            return count;
        }
        if count < 0.0 || (margin < 0.013 && v > margin) {
            continue;
        }
        let height = v.ln() + inverse_alpha.ln() - (a / (margin * margin) + b).ln();
        if height <= -mean + count * mean.ln() - libm::lgamma(count + 1.0) {
            return count;
        }
    }
}

fn binomial(generator: &mut Generator, trials: f64, p: f64) -> f64 {
    if !generator.is_legacy() && (trials == 0.0 || p == 0.0) {
        return 0.0;
    }
    let rarer = p.min(1.0 - p);
    let draw = if rarer * trials <= 30.0 { binomial_by_inversion } else { binomial_by_rejection };
    let count = draw(generator, trials, rarer);
    if p <= 0.5 { count } else { trials - count }
}

fn binomial_by_inversion(generator: &mut Generator, trials: f64, p: f64) -> f64 {
    let q = 1.0 - p;
    let bound = trials.min(trials * p + 10.0 * (trials * p * q + 1.0).sqrt()).floor();
    loop {
        let (mut count, mut mass, mut left) = (0.0, (trials * (-p).ln_1p()).exp(), generator.uniform());
        while left > mass && count <= bound {
            count += 1.0;
            left -= mass;
            mass = (trials - count + 1.0) * p * mass / (count * q);
        }
        if count <= bound {
            return count;
        }
    }
}

/// Kachitvichyanukul and Schmeiser's BTPE: a triangle, two parallelograms and two exponential tails cover the mass.
fn binomial_by_rejection(generator: &mut Generator, trials: f64, p: f64) -> f64 {
    let q = 1.0 - p;
    let peak = trials * p + p;
    let mode = peak.floor();
    let triangle = (2.195 * (trials * p * q).sqrt() - 4.6 * q).floor() + 0.5;
    let middle = mode + 0.5;
    let (left, right) = (middle - triangle, middle + triangle);
    let c = 0.134 + 20.5 / (15.3 + mode);
    let rate = |slope: f64| slope * (1.0 + slope / 2.0);
    let (left_rate, right_rate) = (rate((peak - left) / (peak - left * p)), rate((right - peak) / (right * q)));
    let sides = triangle * (1.0 + 2.0 * c);
    let left_tail = sides + c / left_rate;
    let log_mass = |k: f64| k * (p / q).ln() - libm::lgamma(k + 1.0) - libm::lgamma(trials - k + 1.0);
    loop {
        let (u, v) = (generator.uniform() * (left_tail + c / right_rate), generator.uniform());
        let (x, height) = if u <= triangle {
            return (middle - triangle * v + u).floor();
        } else if u <= sides {
            let x = left + (u - triangle) / c;
            (x, v * c + 1.0 - (mode - x + 0.5).abs() / triangle)
        } else if u <= left_tail {
            (left + v.ln() / left_rate, v * (u - sides) * left_rate)
        } else {
            (right - v.ln() / right_rate, v * (u - left_tail) * right_rate)
        };
        let count = x.floor();
        if (0.0..=trials).contains(&count) && height <= (log_mass(count) - log_mass(mode)).exp() {
            return count;
        }
    }
}

fn geometric(generator: &mut Generator, p: f64) -> f64 {
    if p < 1.0 / 3.0 {
        return (-generator.standard_exponential() / (-p).ln_1p()).ceil();
    }
    let (uniform, mut count, mut mass, mut total) = (generator.uniform(), 1.0, p, p);
    while uniform > total && mass > 0.0 {
        mass *= 1.0 - p;
        total += mass;
        count += 1.0;
    }
    count
}
