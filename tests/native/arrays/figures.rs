use ndlab::session::Event;

use super::{assert_refused, events};

const IMPORT: &str = "import matplotlib.pyplot as plt\n";

/// Runs `check` with `drawn` saved and read back, where `where(colour)` gives the rows and columns that have it.
#[track_caller]
fn measured(drawn: &str, check: &str) -> String {
    let read = "\
plt.savefig('figure.png')
pixels = plt.imread('figure.png')[..., :3]
where = lambda *colour: np.nonzero((pixels == colour).all(-1))";
    super::printed(b"", &format!("{IMPORT}plt.figure(figsize=(2.4, 2))\n{drawn}\n{read}\n{check}"))
}

#[test]
fn shown_figures_and_those_left_open_reach_the_page() {
    let program = "\
plt.rcParams['figure.figsize'] = 2, 1.5
plt.plot([1, 2])
plt.xlabel('size')
plt.ylabel('time')
plt.show()
plt.plot([0])
plt.close()
figure, (left, right) = plt.subplots(1, 2)
left.hist([1, 2, 2])
right.imshow(np.eye(2))
right.set_title('Tile')";
    let figures = events(b"", &format!("{IMPORT}{program}")).into_iter().filter_map(|event| match event {
        Event::Figures(figures) => Some(figures),
        _ => None,
    });
    let shown: Vec<_> =
        figures.flatten().map(|figure| (figure.description, figure.png.starts_with(b"\x89PNG"))).collect();
    assert_eq!(shown, [("line of time against size".into(), true), ("bar chart. Tile: image".into(), true)]);
}

#[test]
fn a_rising_line_rises() {
    let check = "rows, columns = where(1, 0, 0)\nprint(np.corrcoef(rows, columns)[0, 1].round(2))";
    assert_eq!(measured("plt.loglog([1, 10, 100], [1, 100, 10000], 'r-')", check), "-1.0");
}

#[test]
fn bars_are_as_high_as_their_counts() {
    let drawn = "print(plt.hist([0, 1, 1, 1], 2, color='b')[0])";
    let check = "heights = np.bincount(where(0, 0, 1)[1])\nprint(round(heights[-5] / heights[heights > 0][5]))";
    assert_eq!(measured(drawn, check), "[1. 3.]\n3");
}

#[test]
fn an_image_has_its_first_row_where_origin_says() {
    let check = "print(where(1, 0, 0)[0].mean() < where(0, 0, 1)[0].mean())";
    for (origin, red_is_higher) in [("upper", "True"), ("lower", "False")] {
        assert_eq!(measured(&format!("plt.imshow([[9], [1]], 'bwr', origin='{origin}')"), check), red_is_higher);
    }
}

#[test]
fn contours_lie_where_the_surface_has_their_level() {
    let surface = "x, y = np.meshgrid(*[np.linspace(-2, 2, 21)] * 2)\nz = np.hypot(x, 2 * y)";
    let check = "rows, columns = where(0, 0, 1)\nprint(round(np.ptp(columns) / np.ptp(rows)))";
    for drawn in
        ["plt.contour(x, y, z, [1.5], colors='b', lw=2)", "plt.contourf(x, y, z, [0, 1.5], cmap='bwr', vmin=1, vmax=2)"]
    {
        assert_eq!(measured(&format!("{surface}\n{drawn}\nplt.axis('equal')"), check), "2", "{drawn}");
    }
}

#[test]
fn images_are_read_and_written() {
    let red_and_blue =
        b"\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00\x01\x08\
        \x02\x00\x00\x00\x7b\x40\xe8\xdd\x00\x00\x00\x0f\x49\x44\x41\x54\x78\x9c\x63\xf8\xcf\xc0\xc0\x60\xfc\
        \x1f\x00\x07\x66\x02\x32\x91\x47\x66\x74\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82";
    let program = "\
print((plt.imread('data') * 255).round().tolist())
plt.imsave('ramp.png', [[0, 5]], cmap='gray')
print(plt.imread('ramp.png').tolist())";
    assert_eq!(
        super::printed(red_and_blue, &format!("{IMPORT}{program}")),
        "[[[255.0, 0.0, 0.0], [0.0, 51.0, 255.0]]]\n[[[0.0, 0.0, 0.0, 1.0], [1.0, 1.0, 1.0, 1.0]]]"
    );
    assert_refused(&red_and_blue[..40], &format!("{IMPORT}plt.imread('data')"), "value", "damaged");
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (program, code, words) in [
        ("plt.gca().quiver([[1]])", "unsupported", "quiver"),
        ("plt.contour([0, 1, 3], [0, 1], np.ones((2, 3)))", "unsupported", "uneven"),
        ("plt.hist([1], orientation='horizontal')", "unsupported", "orientation"),
        ("plt.savefig('a.pdf')", "unsupported", ".png"),
        ("plt.plot([1, 2], [1])", "value", "same first dimension"),
        ("plt.imshow([1, 2])", "type", "Invalid shape"),
        ("plt.figure(figsize=(1000, 1000)).savefig('a.png')", "limit", "pixels"),
        ("plt.imsave('a.png', np.broadcast_to(0.5, (10**5, 10**5)))", "limit", "pixels"),
        ("plt.subplots(10000, 10000)", "limit", "at most 4096 plots"),
        ("plt.subplots(10**30)", "limit", "plots"),
        ("f = plt.figure()\nwhile True: f.add_subplot()", "limit", "plots"),
        ("plt.plot(np.zeros((2, 2**21), np.uint8))", "limit", "lines"),
        ("plt.hist([1, 2], 10**9)", "limit", "bins"),
        ("plt.contour(np.eye(2), levels=10**9)", "limit", "levels"),
        ("plt.xticks(range(10**9))", "limit", "ticks"),
    ] {
        assert_refused(b"", &format!("{IMPORT}{program}"), code, words);
    }
}
