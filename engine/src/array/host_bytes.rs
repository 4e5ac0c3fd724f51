//! Zeroed host memory, aligned to 8 and counted against the limit on the total.

use std::cell::Cell;

use super::describe_bytes;
use crate::source::{self, Code, Diagnostic, Span, limits};

/// From this size on, faulting in small pages costs more than the arithmetic that fills them.
#[cfg(target_os = "linux")]
const HUGE_PAGES_FROM: usize = 4 << 20;

thread_local! {
    static IN_USE: Cell<u64> = const { Cell::new(0) };
}

pub(super) enum HostBytes {
    Heap(Box<[u64]>),
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut),
}

impl Default for HostBytes {
    fn default() -> Self {
        Self::Heap(Box::default())
    }
}

impl HostBytes {
    pub fn zeroed(len: usize) -> source::Result<Self> {
        let refuse = |reason: String| {
            let message = format!("cannot allocate {}: {reason}", describe_bytes(len as u64));
            Diagnostic::error(Code::Limit, Span::NONE, message).help("use smaller arrays, or keep fewer of them alive")
        };
        if IN_USE.get() + len as u64 > limits::TOTAL_ARRAY_BYTES {
            let limit = describe_bytes(limits::TOTAL_ARRAY_BYTES);
            return Err(refuse(format!("all arrays together may take at most {limit}")));
        }
        let bytes = Self::allocate(len).ok_or_else(|| refuse("the host is out of memory".into()))?;
        IN_USE.set(IN_USE.get() + bytes.all().len() as u64);
        Ok(bytes)
    }

    fn allocate(len: usize) -> Option<Self> {
        #[cfg(target_os = "linux")]
        if len >= HUGE_PAGES_FROM {
            let map = memmap2::MmapMut::map_anon(len).ok()?;
            // Only advice: a kernel without huge pages refuses it.
            map.advise(memmap2::Advice::HugePage).ok();
            return Some(Self::Mapped(map));
        }
        bytemuck::try_zeroed_slice_box(len.div_ceil(size_of::<u64>())).ok().map(Self::Heap)
    }

    fn all(&self) -> &[u8] {
        match self {
            Self::Heap(words) => bytemuck::cast_slice(words),
            #[cfg(target_os = "linux")]
            Self::Mapped(map) => map,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all().is_empty()
    }

    pub fn bytes(&self, len: usize) -> &[u8] {
        &self.all()[..len]
    }

    pub fn bytes_mut(&mut self, len: usize) -> &mut [u8] {
        match self {
            Self::Heap(words) => &mut bytemuck::cast_slice_mut(words)[..len],
            #[cfg(target_os = "linux")]
            Self::Mapped(map) => &mut map[..len],
        }
    }
}

impl Drop for HostBytes {
    fn drop(&mut self) {
        IN_USE.set(IN_USE.get().saturating_sub(self.all().len() as u64));
    }
}
