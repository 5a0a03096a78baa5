//! Downloading pinned files from the Hugging Face hub.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use super::atomic::Pending;
use super::fingerprint::sha256_of_file;
use super::{Cache, Variables, environment};
use crate::source::{HubModel, PinnedFile};
use crate::{Download, Error, LoadOptions};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const STALL_TIMEOUT: Duration = Duration::from_secs(20);
/// Bytes between reports of progress.
const CHUNK: u64 = 256 * 1024;

pub(crate) struct Hub<'a> {
    options: &'a LoadOptions,
    endpoint: String,
    offline: bool,
    /// How long a connected server may stay silent.
    stall_timeout: Duration,
}

impl<'a> Hub<'a> {
    pub(crate) fn new(options: &'a LoadOptions) -> Self {
        Self::with_variables(options, &environment)
    }

    pub(super) fn with_variables(options: &'a LoadOptions, variables: Variables) -> Self {
        let text = |name| variables(name).and_then(|value| value.into_string().ok());
        let is_on = |value: String| matches!(&*value.to_lowercase(), "1" | "true" | "yes" | "on");
        Self {
            options,
            endpoint: text("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            offline: options.offline || text("HF_HUB_OFFLINE").is_some_and(is_on),
            stall_timeout: text("HF_HUB_DOWNLOAD_TIMEOUT")
                .and_then(|seconds| seconds.parse::<u32>().ok())
                .filter(|&seconds| seconds > 0)
                .map_or(STALL_TIMEOUT, |seconds| Duration::from_secs(seconds.into())),
        }
    }

    /// The paths of intact copies of the model's files, downloading any that are missing or damaged.
    pub(crate) fn fetch(&self, model: &HubModel, cache: &Cache) -> Result<[PathBuf; 3], Error> {
        let fetch = |index| self.fetch_file(model, &model.files[index], cache);
        Ok([fetch(0)?, fetch(1)?, fetch(2)?])
    }

    fn fetch_file(
        &self,
        model: &HubModel,
        file: &PinnedFile,
        cache: &Cache,
    ) -> Result<PathBuf, Error> {
        let own = cache.download_folder(model).map(|folder| folder.join(file.name));
        let shared = cache.shared_folder(model).map(|folder| folder.join(file.name));
        let is_intact =
            |path: &&PathBuf| sha256_of_file(path).is_ok_and(|digest| digest == file.sha256);
        if let Some(path) = own.iter().chain(&shared).find(is_intact) {
            return Ok(path.clone());
        }
        if self.offline {
            return Err(Error::Offline { model: model.name.to_owned() });
        }
        let path = own.ok_or(Error::NoCache)?;
        let endpoint = self.endpoint.trim_end_matches('/');
        let url = format!("{endpoint}/{}/resolve/{}/{}", model.name, model.revision, file.name);
        self.download(&url, file, &path)?;
        Ok(path)
    }

    fn download(&self, url: &str, file: &PinnedFile, path: &Path) -> Result<(), Error> {
        let failed = |reason: String| Error::Download { url: without_credentials(url), reason };
        let mut pending = Pending::create(path)?;
        let response = self.agent().get(url).call().map_err(|error| failed(error.to_string()))?;
        // One byte more than expected shows that it is the wrong file.
        let mut body = response.into_body().into_reader().take(file.size + 1);

        let mut progress = Download { file: file.name.to_owned(), done: 0, total: file.size };
        let mut hasher = Sha256::new();
        let mut chunk = Vec::new();
        while progress.done <= file.size {
            if let Some(report) = &self.options.progress {
                report(&progress);
            }
            chunk.clear();
            let read = body.by_ref().take(CHUNK).read_to_end(&mut chunk);
            let received = progress.done + chunk.len() as u64;
            let broke = |error| {
                failed(format!("it broke off after {received} of {} bytes ({error})", file.size))
            };
            if read.map_err(broke)? == 0 {
                break;
            }
            hasher.update(&chunk);
            pending.write(&chunk)?;
            progress.done += chunk.len() as u64;
        }
        if progress.done < file.size {
            return Err(failed(format!("it ended after {} of {} bytes", progress.done, file.size)));
        }
        if format!("{:x}", hasher.finalize()) != file.sha256 {
            return Err(failed("its SHA-256 checksum is not the expected one".into()));
        }
        pending.commit()
    }

    fn agent(&self) -> Agent {
        // ring lacks post-quantum key exchange, which public files with pinned checksums do not need.
        #[allow(deprecated)]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(provider))
            // The system's roots, so that a company's own authority is trusted.
            .root_certs(RootCerts::PlatformVerifier)
            .build();
        Agent::config_builder()
            .tls_config(tls)
            .user_agent(concat!("brain/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(CONNECT_TIMEOUT))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(self.stall_timeout))
            .timeout_per_write(Some(self.stall_timeout))
            .build()
            .new_agent()
    }
}

/// A mirror's address may carry a password, which must stay out of messages.
fn without_credentials(url: &str) -> String {
    match (url.split_once("://"), url.rsplit_once('@')) {
        (Some((scheme, _)), Some((_, rest))) => format!("{scheme}://{rest}"),
        _ => url.to_owned(),
    }
}
