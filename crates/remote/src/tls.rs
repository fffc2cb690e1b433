//! TLS, on both ends.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use rustls::{
    ClientConfig, ServerConfig,
    crypto::CryptoProvider,
    pki_types::{
        CertificateDer, PrivateKeyDer,
        pem::{self, PemObject},
    },
};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_rustls::{TlsAcceptor, TlsConnector};

use crate::{Fault, Result};

/// Trusts what the system trusts.
pub fn connector() -> Result<TlsConnector, rustls::Error> {
    static MADE: OnceLock<TlsConnector> = OnceLock::new();
    if let Some(made) = MADE.get() {
        return Ok(made.clone());
    }
    let config = ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_platform_verifier()?
        .with_no_client_auth();
    Ok(MADE.get_or_init(|| Arc::new(config).into()).clone())
}

pub fn explain(error: &std::io::Error) -> String {
    let mend = match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::InvalidMessage(_)) => ". If it has no TLS, its URL starts with ws://",
        Some(rustls::Error::InvalidCertificate(_)) => {
            ". Its certificate must name this host, and come from an authority that the system or SSL_CERT_FILE trusts. \
             A self-signed one needs basicConstraints=CA:FALSE"
        }
        _ => "",
    };
    format!("TLS failed: {error}{mend}")
}

pub fn acceptor(certificate: &Path, key: &Path) -> Result<TlsAcceptor> {
    let unreadable = |path: &Path, wanted: &str, error: pem::Error| match error {
        pem::Error::Io(error) => Fault::io(&error, &path.to_string_lossy()),
        _ => Fault::new("EINVAL", format!("{} holds no {wanted} in PEM form", path.display())),
    };
    let chain = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .and_then(|chain| if chain.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(chain) })
        .map_err(|error| unreadable(certificate, "certificate", error))?;
    let private = PrivateKeyDer::from_pem_file(key)
        .map_err(|error| unreadable(key, "unencrypted private key", error))?;
    let config = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, private))
        .map_err(|error| {
            Fault::new(
                "EINVAL",
                format!("{} cannot be used with {}: {error}", certificate.display(), key.display()),
            )
        })?;
    Ok(Arc::new(config).into())
}

#[allow(deprecated, reason = "The provider with post-quantum key exchange is a large C build.")]
fn provider() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}
