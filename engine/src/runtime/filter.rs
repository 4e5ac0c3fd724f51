//! Filter strings: `backend:type:number`, each part optional, with alternatives separated by commas.

use std::str::FromStr;

use crate::device::{Backend, DeviceInfo, DeviceType};

const NVIDIA: u32 = 0x10DE;
const AMD: u32 = 0x1002;

/// The backends of other runtimes are understood too, so that pasted programs run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BackendFilter {
    Any,
    Exactly(Backend),
    GpusOfVendor(u32),
}

impl BackendFilter {
    pub fn parse(name: &str) -> Option<Self> {
        match name {
            "opencl" | "level_zero" => Some(Self::Any),
            "cuda" => Some(Self::GpusOfVendor(NVIDIA)),
            "hip" => Some(Self::GpusOfVendor(AMD)),
            _ => Backend::from_str(name).ok().map(Self::Exactly),
        }
    }

    pub fn matches(self, info: &DeviceInfo) -> bool {
        match self {
            Self::Any => true,
            Self::Exactly(backend) => info.backend == backend,
            Self::GpusOfVendor(vendor) => info.vendor_id == vendor && info.device_type == DeviceType::Gpu,
        }
    }
}

/// One alternative of a filter string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Filter {
    pub backend: BackendFilter,
    pub device_type: Option<DeviceType>,
    /// A position among the devices that the other two parts match.
    pub number: Option<usize>,
}

impl Filter {
    pub fn parse_list(text: &str) -> Option<Vec<Self>> {
        text.split(',').map(|alternative| Self::parse(alternative.trim())).collect()
    }

    /// As in SYCL's runtime, the parts may come in any order, and may be empty.
    fn parse(text: &str) -> Option<Self> {
        let (mut backend, mut device_type, mut number) = (None, None, None);
        let mut parts = text.split(':').filter(|part| !part.is_empty()).peekable();
        parts.peek()?;
        for part in parts {
            let is_repeated = match (BackendFilter::parse(part), DeviceType::from_str(part)) {
                (Some(found), _) => backend.replace(found).is_some(),
                (_, Ok(found)) => device_type.replace(found).is_some(),
                _ => number.replace(part.parse().ok().filter(|_| !part.starts_with('+'))?).is_some(),
            };
            if is_repeated {
                return None;
            }
        }
        Some(Self { backend: backend.unwrap_or(BackendFilter::Any), device_type, number })
    }

    pub fn matches(&self, info: &DeviceInfo) -> bool {
        self.backend.matches(info) && self.device_type.is_none_or(|wanted| wanted == info.device_type)
    }
}
