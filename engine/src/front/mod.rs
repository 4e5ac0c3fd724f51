//! Front ends: source text and frozen captures to full IR. They never see the interpreter or a device.

pub(crate) mod c;
pub(crate) mod python;
pub(crate) mod strict;
