//! Decides whether a request comes from the page that this launch handed out.

use std::net::Ipv4Addr;

use brain_core::{Error, ErrorKind, Result};
use tiny_http::Request;

pub(super) const ADDRESS: Ipv4Addr = Ipv4Addr::LOCALHOST;

pub(super) struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub(super) fn new(port: u16) -> Result<Self> {
        let mut bytes = [0u8; 16];
        getrandom::fill(&mut bytes).map_err(|cause| {
            Error::new(ErrorKind::Io, format!("could not make a token: {cause}"))
        })?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    /// A browser sends no fragment to any server, and unlike a cookie it reaches no other port.
    pub(super) fn link(&self) -> String {
        format!("http://{ADDRESS}:{}/#/?token={}", self.port, self.token)
    }

    /// Refuses a site that points its own name at this machine, or that calls from its own page.
    pub(super) fn check_site(&self, request: &Request) -> Result<()> {
        let host = header(request, "Host").unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_loopback = name == "localhost" || name.parse() == Ok(ADDRESS);
        if !is_loopback || port.parse() != Ok(self.port) {
            return Err(denied(&format!("the inspector answers only at {ADDRESS}:{}", self.port)));
        }
        match header(request, "Origin") {
            Some(origin) if origin.strip_prefix("http://") != Some(host) => {
                Err(denied("the inspector answers only its own page"))
            }
            _ => Ok(()),
        }
    }

    /// Takes as long for a near miss as for a far one.
    pub(super) fn has_token(&self, request: &Request) -> bool {
        let given = header(request, "Authorization").and_then(|it| it.strip_prefix("Bearer "));
        given.is_some_and(|given| {
            let pairs = given.bytes().zip(self.token.bytes());
            given.len() == self.token.len() && pairs.fold(0, |sum, (a, b)| sum | (a ^ b)) == 0
        })
    }
}

pub(super) fn denied(message: &str) -> Error {
    Error::new(ErrorKind::Denied, message)
}

fn header<'r>(request: &'r Request, name: &'static str) -> Option<&'r str> {
    request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.as_str())
}
