use ndlab::session::Event;
use ndlab_tests::Transcript;

use super::{assert_refused, events, printed};

const LOAD: &str = "a = np.load('data')\nprint(a.tolist(), a.dtype)";

fn npy(descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

fn written(program: &str) -> Vec<u8> {
    let files = events(b"", program).into_iter().filter_map(|event| match event {
        Event::File { bytes, .. } => Some(bytes),
        _ => None,
    });
    files.flatten().collect()
}

#[test]
fn fortran_order_and_big_endian_files_load_right() {
    assert_eq!(printed(&npy("'|u1'", "True", "(2, 3)", &[1, 4, 2, 5, 3, 6]), LOAD), "[[1, 2, 3], [4, 5, 6]] uint8");
    assert_eq!(printed(&npy("'>i2'", "False", "(2,)", &[1, 2, 255, 254]), LOAD), "[258, -2] int16");
    let parts = [1.5f32, -2.0].map(f32::to_be_bytes);
    assert_eq!(printed(&npy("'>c8'", "False", "()", parts.as_flattened()), LOAD), "(1.5-2j) complex64");
}

#[test]
fn pickles_are_refused_even_when_allowed() {
    for file in [b"\x80\x04K\x01.".to_vec(), npy("'|O'", "False", "(1,)", b"\x80\x04K\x01.")] {
        assert_refused(&file, "np.load('data', allow_pickle=True)", "value", "pickle");
    }
}

#[test]
fn a_damaged_file_says_what_is_wrong() {
    assert_refused(&npy("'<f4'", "False", "(2,)", &[0; 5]), LOAD, "value", "cut short");
    assert_refused(&npy("'<f4'", "False", "(99999999999, 99999999999)", &[]), LOAD, "limit", "too big");
    assert_refused(&npy("[('x', '<f4')]", "False", "(0,)", &[]), LOAD, "unsupported", "structured");
    assert_refused(b"1,2,3", LOAD, "value", "not a .npy file");
    assert_refused(b"PK\x03\x04", LOAD, "value", "damaged");
    assert_refused(b"", "np.load('absent.npy')", "value", "absent.npy");
}

#[test]
fn an_archive_that_unpacks_to_too_much_is_refused() {
    let mut archive = written("np.savez_compressed('big', a=np.zeros(10))");
    let entry = archive.windows(4).position(|magic| magic == b"PK\x01\x02").expect("a central directory");
    archive[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert_refused(&archive, "np.load('data')", "limit", "unpack");
}

#[test]
fn saved_arrays_load_again() {
    let program = "\
a = np.arange(6, dtype=np.float32).reshape(2, 3).T
np.save('a', a)
np.savez('both', a, flags=a > 2)
np.savetxt('a.csv', a, '%g', ',', header='x,y')
a.tofile('raw')
with np.load('both.npz') as both:
    print(sorted(both.files), both['flags'].sum())
    copies = np.load('a.npy'), both['arr_0'], np.loadtxt('a.csv', delimiter=','), np.fromfile('raw', 'f4').reshape(3, 2)
print([np.array_equal(copy, a) for copy in copies])";
    assert_eq!(printed(b"", program), "['arr_0', 'flags'] 3\n[True, True, True, True]");
    assert_eq!(written("np.savetxt('t', [[1, 2.5]], '%.1f', header='h')"), b"# h\n1.0 2.5\n");
}

#[test]
fn tables_load_as_people_save_them() {
    let utf16: Vec<u8> = "\u{feff}1\t2.5\n3\t4".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 8] = [
        b"1;2,5\n3;4\n",
        b"x,y\n1,2.5\n3,4",
        b"Results for 2024\n\nx;y\n1;2.5\n;\n3;4\n\n",
        b"\xef\xbb\xbf1,2.5\r\n\r\n3,4\r\n",
        b"\"x, m\",\"y\"\n\"1\",\"2.5\"\n3,4\n",
        b"1,2.5\r3,4\r",
        b"x;y;\n1;2,5;\n3;4;\n",
        &utf16,
    ];
    for file in files {
        for options in ["", ", delimiter=','"] {
            let table = printed(file, &format!("print(np.loadtxt('data'{options}).tolist())"));
            assert_eq!(table, "[[1.0, 2.5], [3.0, 4.0]]", "{}", file.escape_ascii());
        }
    }
}

#[test]
fn a_guess_about_a_table_is_reported() {
    let told = Transcript::of(events(b"x;y\n1;2\n", "np.loadtxt('data')")).rendered();
    assert!(told.contains("semicolons") && told.contains("start on line 2"), "{told}");
}

#[test]
fn a_table_that_cannot_be_read_says_where() {
    assert_refused(b"1,2\n3,oops\n5,6", "np.loadtxt('data')", "value", "'oops' to float64 at line 2, column 2");
    assert_refused(b"1,2\n3,\n5,6", "np.loadtxt('data')", "value", "line 2, column 2");
    assert_refused(b"1,2\n3\n5,6", "np.loadtxt('data')", "value", "from 2 to 1 at line 2");
    assert_refused(b"1,2.5", "np.loadtxt('data', int)", "value", "'2.5' to int64");
    assert_refused(b"only\nwords", "np.loadtxt('data')", "value", "no row of numbers");
}
