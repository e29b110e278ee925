//! Links to hand out, at each of the server's addresses.

use serde::Serialize;
use utoipa::ToSchema;

use crate::http::Addresses;

#[derive(Serialize, ToSchema)]
pub struct Links {
    /// One for each of the server's addresses.
    links: Vec<String>,
    /// False while the server listens on loopback alone.
    reachable: bool,
}

impl Links {
    pub fn to(path: &str, addresses: &Addresses) -> Self {
        let (links, reachable) = addresses.links(path);
        Self { links, reachable }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Invite)]
pub struct CodedLinks {
    code: String,
    #[serde(flatten)]
    links: Links,
}

impl CodedLinks {
    pub fn new(page: &str, code: String, addresses: &Addresses) -> Self {
        Self { links: Links::to(&format!("/{page}/{code}"), addresses), code }
    }
}
