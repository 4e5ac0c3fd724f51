//! The command on a Vulkan driver that fails, or that is given more than it can take at once.
#![cfg(test)]
#![cfg(all(target_os = "linux", feature = "cli"))]

use std::process::{Command, Output};

use tempfile::TempDir;

/// Runs `program` on Vulkan, after the shell's `setup`.
fn run(setup: &str, program: &str) -> Output {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("program.py"), format!("import numpy as np; from numba import cuda\n{program}"))
        .unwrap();
    std::fs::write(folder.path().join("loader.c"), include_str!("losing_loader.c")).unwrap();
    // Without a runtime folder, Mesa's layer writes its own complaint to stderr.
    let script = format!("set -e; export XDG_RUNTIME_DIR=$PWD; {setup}; exec \"$0\" run program.py --device vulkan");
    Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_ndlab")]).current_dir(folder.path()).output().unwrap()
}

#[test]
fn a_device_that_is_lost_during_a_wait_gives_a_finding() {
    let setup = r#"cc -shared -fPIC loader.c -o libvulkan.so.1 -DLOST_WAIT=8 \
        -DREAL_LOADER="\"$(cc -print-file-name=libvulkan.so.1)\""; export LD_LIBRARY_PATH=$PWD"#;
    let program = "
@cuda.jit
def count(a):
    a[0] += 1
a = np.zeros(1, np.int32)
for _ in range(20):
    count[1, 1](a)
    print(a[0])
";
    let output = run(setup, program);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(errors.starts_with("error[device]: the GPU was lost"), "{errors}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn many_uploads_with_no_read_back_take_bounded_memory() {
    let program = "
a = np.ones(2 << 20, np.float32)
for turn in range(200):
    a[0] = turn
    d = cuda.to_device(a)
print(d[0])
";
    let output = run("ulimit -d 1000000", program);
    assert_eq!(String::from_utf8_lossy(&output.stdout), "199.0\n", "{}", String::from_utf8_lossy(&output.stderr));
}
