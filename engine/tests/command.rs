//! The `ndlab` command's flags, streams and exit statuses.
#![cfg(test)]
#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const KERNELS: &str = "\
import numpy as np
from numba import cuda

@cuda.jit
def double(a):
    a[cuda.grid(1)] *= 2

@cuda.jit
def count(total):
    total[0] += 1

@cuda.jit
def last(winner):
    winner[0] = cuda.blockIdx.x

a = np.arange(8, dtype=np.int32)
";

/// A folder that holds `work/program.py`.
struct Desk(TempDir);

struct Answer {
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Desk {
    fn with(host_code: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::create_dir(desk.0.path().join("work")).unwrap();
        fs::write(desk.0.path().join("work/program.py"), format!("{KERNELS}{host_code}\n")).unwrap();
        desk
    }

    fn ndlab(&self, arguments: &str) -> Answer {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ndlab"));
        // Without this folder, Mesa's Vulkan drivers complain on stderr.
        command.env("XDG_RUNTIME_DIR", self.0.path());
        let output = command.args(arguments.split_whitespace()).current_dir(self.0.path()).output().unwrap();
        Answer {
            status: output.status.code().unwrap(),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn run(&self, flags: &str) -> Answer {
        self.ndlab(&format!("run work/program.py --device sim {flags}"))
    }
}

impl Answer {
    fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    fn json(&self) -> Value {
        assert_eq!(self.stderr, "");
        serde_json::from_slice(&self.stdout).unwrap()
    }

    /// Of the errors and warnings. A software driver adds a note of its own.
    fn codes(&self) -> Vec<String> {
        self.json()["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|found| found["severity"] != "note")
            .map(|found| found["code"].as_str().unwrap().into())
            .collect()
    }
}

#[test]
fn a_right_program_prints_and_exits_with_0() {
    let desk = Desk::with("import sys\ndouble[1, 8](a)\nprint(a.sum(), sys.argv[1:])");
    let answer = desk.run("-- 12 --json");
    assert_eq!((answer.status, answer.text(), &*answer.stderr), (0, "56 ['12', '--json']\n", ""));
    assert_eq!(
        desk.run("--json").json(),
        json!({ "device": "sim:gpu:0", "stdout": "56 []\n", "stderr": "", "diagnostics": [] })
    );
}

#[test]
fn an_error_is_rendered_on_stderr_and_exits_with_1() {
    let desk = Desk::with("print('before')\ndouble[1, 9](a)");
    let answer = desk.run("");
    assert_eq!((answer.status, answer.text()), (1, "before\n"));
    for part in ["error[out-of-bounds]", "work/program.py:6:5", "a[cuda.grid(1)] *= 2"] {
        assert!(answer.stderr.contains(part), "{}", answer.stderr);
    }
    let answer = desk.run("--json");
    let found = &answer.json()["diagnostics"][0];
    assert_eq!(
        (answer.status, &found["severity"], &found["line"], &found["column"]),
        (1, &json!("error"), &json!(6), &json!(5))
    );
}

#[test]
fn wrong_usage_exits_with_2() {
    let desk = Desk::with("");
    for arguments in [
        "",
        "run",
        "run absent.py",
        "run work/program.py --fast",
        "run work/program.py --save ./work/program.py",
        "run work/program.py --time-limit 0",
        "emit work/program.py --to ptx",
    ] {
        let answer = desk.ndlab(arguments);
        assert_eq!((answer.status, answer.text()), (2, ""), "{arguments}");
    }
}

#[test]
fn a_device_that_does_not_exist_is_an_error_and_not_swapped() {
    let answer = Desk::with("print('ran')").ndlab("run work/program.py --device sim:gpu:99 --json");
    assert_eq!((answer.status, &answer.json()["stdout"], answer.codes()), (1, &json!(""), vec!["value".to_owned()]));
}

#[test]
fn the_simulator_checks_unless_told_not_to_and_a_gpu_when_told_to() {
    let desk = Desk::with("count[2, 32](a)");
    assert_eq!(desk.run("--json").codes(), ["data-race"]);
    assert!(desk.run("--json --no-check").codes().is_empty());
    assert!(desk.ndlab("run work/program.py --device vulkan --json").codes().is_empty());
    let checked = desk.ndlab("run work/program.py --device vulkan --json --check");
    assert_eq!(checked.codes(), ["data-race"]);
    assert!(checked.json()["device"].as_str().unwrap().starts_with("vulkan:"));
}

#[test]
fn a_seeded_schedule_repeats_and_changes_a_racy_answer() {
    let desk = Desk::with("last[64, 1](a)\nprint(a[0])");
    let winner = |seed: u32| desk.run(&format!("--no-check --schedule {seed}")).stdout;
    assert_eq!(winner(1), winner(1));
    assert!((2..6).any(|seed| winner(seed) != winner(1)));
}

#[test]
fn save_writes_each_array_and_replaces_the_file_whole() {
    let desk = Desk::with("d = cuda.to_device(a[::-2])\nn = 3");
    let saved = desk.0.path().join("out.npz");
    fs::write(&saved, "old").unwrap();
    fs::hard_link(&saved, desk.0.path().join("old")).unwrap();
    assert_eq!(desk.run("--save out.npz").status, 0);
    assert_eq!(fs::read(desk.0.path().join("old")).unwrap(), b"old", "the old file was written over in place");

    let mut archive = zip::ZipArchive::new(fs::File::open(saved).unwrap()).unwrap();
    assert_eq!(archive.len(), 2);
    assert_eq!(npyz::NpyFile::new(archive.by_name("d.npy").unwrap()).unwrap().into_vec::<i32>().unwrap(), [7, 5, 3, 1]);
    assert_eq!(desk.run("--save absent/out.npz").status, 1);
}

#[test]
fn a_time_limit_ends_host_code_and_kernels() {
    let spin = "@cuda.jit\ndef spin(a):\n    while a[0] == 0:\n        a[1] += 1\nspin[1, 1](a)";
    for (endless, lines) in [("while True: pass", 17..=17), (spin, 19..=20)] {
        let answer = Desk::with(endless).run("--json --time-limit 1");
        assert_eq!((answer.status, answer.codes()), (1, vec!["limit".to_owned()]));
        assert!(lines.contains(&answer.json()["diagnostics"][0]["line"].as_u64().unwrap()), "{}", answer.text());
    }
}

#[test]
fn a_time_limit_ends_one_long_call_or_launch_at_its_line() {
    let spin = "@cuda.jit\ndef spin(a):\n    while a[0] == 0:\n        a[1] += 1\nspin[64, 64](a)\na.sum()";
    for (stuck, device, line) in
        [("m = np.ones((4096, 4096), np.int16); m @ m @ m @ m", "sim", 18), (spin, "vulkan", 23)]
    {
        let desk = Desk::with(&format!("print('before')\n{stuck}"));
        let answer = desk.ndlab(&format!("run work/program.py --device {device} --json --time-limit 2"));
        assert_eq!((answer.status, answer.codes()), (1, vec!["limit".to_owned()]));
        let report = answer.json();
        let error = report["diagnostics"].as_array().unwrap().last().unwrap();
        assert_eq!((&report["stdout"], &error["line"]), (&json!("before\n"), &json!(line)), "{report}");
    }
}

#[test]
fn every_line_ending_gives_the_same_places() {
    let desk = Desk::with("");
    for ending in ["\n", "\r\n", "\r"] {
        fs::write(desk.0.path().join("work/program.py"), ["x = 1", "", "x = y"].join(ending)).unwrap();
        let found = &desk.run("--json").json()["diagnostics"][0];
        assert_eq!((&found["line"], &found["column"]), (&json!(3), &json!(5)), "{ending:?}");
    }
}

#[test]
fn a_file_that_is_not_utf8_is_refused_by_line() {
    let desk = Desk::with("");
    fs::write(desk.0.path().join("work/program.py"), b"x = 1\n# caf\xe9\n").unwrap();
    let answer = desk.run("");
    assert!(answer.status == 2 && answer.stderr.contains("line 2 is not UTF-8"), "{}", answer.stderr);
}

#[test]
fn programs_use_only_files_under_their_folder() {
    let desk = Desk::with(
        "import sys\nwith open(sys.argv[1], sys.argv[2]) as f:\n    print(f.read()) if sys.argv[2] == 'r' else f.write('new')",
    );
    fs::write(desk.0.path().join("outside.txt"), "secret").unwrap();
    assert_eq!(desk.run("-- inside.txt w").status, 0);
    assert_eq!(desk.run("-- inside.txt r").text(), "new\n");

    let mut outside = vec!["../outside.txt".to_owned(), desk.0.path().join("outside.txt").display().to_string()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", desk.0.path().join("work/link")).unwrap();
        outside.push("link/outside.txt".to_owned());
    }
    for (path, mode) in outside.iter().flat_map(|path| [(path, "r"), (path, "w")]) {
        let answer = desk.run(&format!("-- {path} {mode}"));
        assert_eq!((answer.status, answer.text()), (1, ""));
        assert!(answer.stderr.contains("under its own folder"), "{}", answer.stderr);
    }
    assert_eq!(fs::read(desk.0.path().join("outside.txt")).unwrap(), b"secret");
}

#[test]
fn devices_are_listed_with_one_default() {
    let desk = Desk::with("");
    assert!(desk.ndlab("devices").text().contains("sim:gpu:0"));
    assert!(desk.ndlab("devices -v").text().contains("max_work_group_size"));
    let listed = desk.ndlab("devices --json").json();
    let devices = listed["devices"].as_array().unwrap();
    assert_eq!(devices.iter().filter(|device| device["default"] == true).count(), 1);
    assert!(devices.iter().any(|device| device["backend"] == "vulkan"));
}

#[test]
fn emit_stops_at_the_first_launch_of_its_kernel() {
    let desk = Desk::with("print('unseen')\ndouble[1, 8](a)\nassert a[1] == 2\ncount[1, 1](a)\nwhile True: pass");
    let emit = |flags: &str| desk.ndlab(&format!("emit work/program.py --device sim {flags}"));
    let first = emit("");
    assert!(first.text().contains("@compute") && first.text().contains("double") && !first.text().contains("unseen"));
    assert!(emit("--kernel count --to ir").text().contains("total"));
    assert_eq!(emit("--to spirv").stdout[..4], 0x0723_0203_u32.to_le_bytes());

    let never = Desk::with("double[1, 8](a)").ndlab("emit work/program.py --kernel count");
    assert_eq!((never.status, never.text()), (1, ""));
    assert!(never.stderr.contains("count"));
}
