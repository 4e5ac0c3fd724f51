//! Tells C from Python, so that a pasted program runs whatever the document was called.

/// How a line that declares a kernel in C may begin.
const KERNEL_DECLARATIONS: &[&str] = &["__kernel ", "kernel void ", "KERNEL void ", "__global__ ", "extern \"C\" "];

/// The extension that the text calls for, if it plainly calls for one. Python may hold C in a string.
pub fn extension_for(text: &str) -> Option<&'static str> {
    let declares_kernel = |line: &str| {
        KERNEL_DECLARATIONS.iter().any(|start| line.trim_start().starts_with(start)) || line.trim() == "__kernel"
    };
    if text.lines().any(is_plainly_python) {
        Some("py")
    } else if text.lines().any(declares_kernel) && !text.contains("\"\"\"") && !text.contains("'''") {
        Some("cl")
    } else {
        None
    }
}

/// Strict enough that a sentence in a C comment does not pass.
fn is_plainly_python(line: &str) -> bool {
    match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        ["import", _] | ["import", _, "as", _] | ["from", _, "import", _] => true,
        ["def", name, ..] => name.contains('('),
        _ => false,
    }
}
