//! The built-in exception and warning classes.

use super::builtins::object::{BASE_EXCEPTION, first_argument};
use super::{Member, NativeClass, class, property};
use crate::source::Code;

pub static SYSTEM_EXIT: NativeClass =
    NativeClass::new("SystemExit", "", &[&[property("code", "The status.", first_argument)]])
        .extends(&[&BASE_EXCEPTION]);

pub static STOP_ITERATION: NativeClass =
    NativeClass::new("StopIteration", "", &[&[property("value", "What a generator returned.", first_argument)]])
        .extends(&[&EXCEPTION]);

macro_rules! exceptions {
    ($($item:ident $name:literal ($($base:ident),+) $($code:ident)?;)*) => {
        $(pub static $item: NativeClass = NativeClass::exception($name, "", &[$(&$base),+])$(.code(Code::$code))?;)*

        pub(super) static ROWS: &[Member] = &[class("BaseException", &BASE_EXCEPTION),
            class("SystemExit", &SYSTEM_EXIT),
            class("StopIteration", &STOP_ITERATION),
            $(class($name, &$item)),*];
    };
}

exceptions! {
    KEYBOARD_INTERRUPT "KeyboardInterrupt" (BASE_EXCEPTION);
    GENERATOR_EXIT "GeneratorExit" (BASE_EXCEPTION);
    EXCEPTION "Exception" (BASE_EXCEPTION);
    ARITHMETIC_ERROR "ArithmeticError" (EXCEPTION);
    FLOATING_POINT_ERROR "FloatingPointError" (ARITHMETIC_ERROR);
    OVERFLOW_ERROR "OverflowError" (ARITHMETIC_ERROR);
    ZERO_DIVISION_ERROR "ZeroDivisionError" (ARITHMETIC_ERROR);
    ASSERTION_ERROR "AssertionError" (EXCEPTION) Assertion;
    ATTRIBUTE_ERROR "AttributeError" (EXCEPTION) Name;
    BUFFER_ERROR "BufferError" (EXCEPTION);
    EOF_ERROR "EOFError" (EXCEPTION);
    IMPORT_ERROR "ImportError" (EXCEPTION) Unsupported;
    MODULE_NOT_FOUND_ERROR "ModuleNotFoundError" (IMPORT_ERROR);
    LOOKUP_ERROR "LookupError" (EXCEPTION);
    INDEX_ERROR "IndexError" (LOOKUP_ERROR) OutOfBounds;
    KEY_ERROR "KeyError" (LOOKUP_ERROR);
    MEMORY_ERROR "MemoryError" (EXCEPTION) Limit;
    NAME_ERROR "NameError" (EXCEPTION) Name;
    UNBOUND_LOCAL_ERROR "UnboundLocalError" (NAME_ERROR);
    OS_ERROR "OSError" (EXCEPTION);
    FILE_NOT_FOUND_ERROR "FileNotFoundError" (OS_ERROR);
    FILE_EXISTS_ERROR "FileExistsError" (OS_ERROR);
    PERMISSION_ERROR "PermissionError" (OS_ERROR);
    TIMEOUT_ERROR "TimeoutError" (OS_ERROR);
    RUNTIME_ERROR "RuntimeError" (EXCEPTION);
    NOT_IMPLEMENTED_ERROR "NotImplementedError" (RUNTIME_ERROR);
    RECURSION_ERROR "RecursionError" (RUNTIME_ERROR) Limit;
    SYNTAX_ERROR "SyntaxError" (EXCEPTION) Syntax;
    SYSTEM_ERROR "SystemError" (EXCEPTION);
    TYPE_ERROR "TypeError" (EXCEPTION) Type;
    VALUE_ERROR "ValueError" (EXCEPTION);
    UNICODE_ERROR "UnicodeError" (VALUE_ERROR);
    UNICODE_DECODE_ERROR "UnicodeDecodeError" (UNICODE_ERROR);
    UNICODE_ENCODE_ERROR "UnicodeEncodeError" (UNICODE_ERROR);
    WARNING "Warning" (EXCEPTION);
    DEPRECATION_WARNING "DeprecationWarning" (WARNING);
    PENDING_DEPRECATION_WARNING "PendingDeprecationWarning" (WARNING);
    FUTURE_WARNING "FutureWarning" (WARNING);
    IMPORT_WARNING "ImportWarning" (WARNING);
    RESOURCE_WARNING "ResourceWarning" (WARNING);
    RUNTIME_WARNING "RuntimeWarning" (WARNING);
    SYNTAX_WARNING "SyntaxWarning" (WARNING);
    USER_WARNING "UserWarning" (WARNING);
}
