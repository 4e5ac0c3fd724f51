//! Each kind of limit, met by the command while the system caps its memory and its processor time.
#![cfg(test)]
#![cfg(all(target_os = "linux", feature = "cli"))]

use std::io::Write;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const CAPS: &str = "ulimit -d 1500000; ulimit -t 30";
const IMPORTS: &str = "import numpy as np; from numba import cuda; from reikna import cluda";

/// Runs a program on the simulator, beside `big.npz`. It must end by itself, with an error.
fn first_error(program: &str, archive: &[u8]) -> Value {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("program.py"), format!("{IMPORTS}\n{program}\n")).unwrap();
    std::fs::write(folder.path().join("big.npz"), archive).unwrap();
    let script = format!("{CAPS}; exec \"$0\" run program.py --device sim --json");
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_ndlab")]).current_dir(folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{program:.200}\n{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    report["diagnostics"].as_array().unwrap().iter().find(|found| found["severity"] == "error").unwrap().clone()
}

fn assert_limit(program: &str, words: &str) {
    let error = first_error(program, b"");
    assert!(error["code"] == "limit" && error["message"].as_str().unwrap().contains(words), "{program:.200}\n{error}");
}

fn launched(body: &str, sizes: &str) -> String {
    format!("@cuda.jit\ndef k(a):\n    {body}\nk[{sizes}](np.zeros(2, np.int32))")
}

fn compiled(c: &str) -> String {
    format!("cluda.any_api().Thread.create().compile('''{c}''')")
}

#[test]
fn source_size_and_nesting() {
    assert_limit(&"x = 1\n".repeat(200_000), "bytes");
    assert_limit(&format!("x = {}1{}", "(".repeat(50_000), ")".repeat(50_000)), "nest");
    assert_limit(&format!("x = {}1", "1+".repeat(100_000)), "nest");
}

#[test]
fn a_long_line_of_errors_and_a_long_message() {
    assert_eq!(first_error(&"$ ".repeat(200_000), b"")["code"], "syntax");
    assert!(first_error("raise ValueError('x' * 10**7)", b"")["message"].as_str().unwrap().len() < 100_000);
}

#[test]
fn many_small_objects() {
    let nearly_full = "kept = ['x' * 250_000_000 for _ in range(4)]";
    assert_limit(&format!("{nearly_full}\nwhile True: kept.append(np.zeros(1))"), "1024 MiB");
}

#[test]
fn call_depth() {
    assert_limit("import sys\nsys.setrecursionlimit(10**9)\ndef f(): f()\nf()", "recursion");
}

#[test]
fn template_and_macro_expansion() {
    assert_limit(&compiled("\n%while True:\n${'x' * 9999}\n%endwhile\n"), "bytes of C");
    let doubling: String = (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    assert_limit(&compiled(&format!("#define M0 ;\n{doubling}KERNEL void k() {{ M39 }}")), "tokens");
}

#[test]
fn inlining_growth() {
    let doubling: String = (1..30).map(|level| format!("def f{level}(x): return f{0}(f{0}(x))\n", level - 1)).collect();
    assert_limit(&format!("def f0(x): return x * x + 1\n{doubling}{}", launched("a[0] = f29(a[1])", "1, 1")), "inlin");
}

#[test]
fn array_memory_and_a_failed_allocation() {
    assert_limit("np.zeros(2**40)", "array");
    assert_limit("np.ones(2**29)", "memory");
    assert_limit("kept = [np.zeros(2**27) for _ in range(99)]", "memory");
}

#[test]
fn launch_size() {
    assert_limit(&launched("pass", "2**30, 1024"), "work-items");
    assert_limit(&launched("pass", "(10**6, 10**6), (16, 16)"), "work-items");
}

#[test]
fn printed_output() {
    assert_limit("while True: print('x' * 9999)", "printed");
    let chatter = launched(&format!("print('{}')", "x".repeat(999)), "256, 32");
    assert_limit(&format!("{chatter}\nwhile True: k[256, 32](np.zeros(2, np.int32))"), "print");
}

#[test]
fn an_endless_kernel() {
    assert_limit(&launched("while a[0] == 0: pass", "1, 1"), "loop");
}

#[test]
fn an_archive_that_unpacks_too_far() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("a.npy", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![0; 1 << 20]).unwrap();
    let mut one = zip::ZipArchive::new(archive.finish().unwrap()).unwrap();
    let mut many = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for copy in 0..4096 {
        many.raw_copy_file_rename(one.by_index_raw(0).unwrap(), format!("a{copy}.npy")).unwrap();
    }
    let error = first_error("dict(np.load('big.npz'))", many.finish().unwrap().get_ref());
    assert!(error["code"] == "limit" && error["message"].as_str().unwrap().contains("unpack"), "{error}");
}
