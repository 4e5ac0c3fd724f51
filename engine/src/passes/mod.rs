//! Full IR to what a device has.

mod numeric;
