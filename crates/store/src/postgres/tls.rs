//! TLS to the database, with as much checking as `sslmode` asks for.

use std::{path::Path, sync::Arc};

use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::{
        WebPkiServerVerifier,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_name,
    },
    crypto::{CryptoProvider, verify_tls12_signature, verify_tls13_signature},
    pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject},
    server::ParsedCertificate,
};
use tokio_postgres_rustls::MakeRustlsConnect;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Checking {
    /// As `psql` has it for `prefer` and `require`: safe from listeners, and not from an impostor.
    Nothing,
    Signer,
    SignerAndName,
}

#[allow(deprecated, reason = "The provider with post-quantum key exchange is a large C build.")]
pub fn connector(
    checking: Checking,
    roots: Option<&Path>,
) -> Result<MakeRustlsConnect, Box<dyn std::error::Error>> {
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let mut named = Vec::new();
    let signers: Option<Arc<dyn ServerCertVerifier>> = match (checking, roots) {
        (Checking::Nothing, _) => None,
        (_, None) => Some(Arc::new(rustls_platform_verifier::Verifier::new(Arc::clone(&provider))?)),
        (_, Some(path)) => {
            let unreadable = |cause: &dyn std::fmt::Display| {
                format!("cannot read sslrootcert {}: {cause}", path.display())
            };
            let mut roots = RootCertStore::empty();
            named.extend(CertificateDer::pem_file_iter(path).map_err(|error| unreadable(&error))?.flatten());
            roots.add_parsable_certificates(named.clone());
            let verifier =
                WebPkiServerVerifier::builder_with_provider(roots.into(), Arc::clone(&provider)).build();
            Some(verifier.map_err(|_| unreadable(&"it holds no certificate"))?)
        }
    };
    let config = ClientConfig::builder_with_provider(Arc::clone(&provider))
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Verifier { checking, signers, named, provider }))
        .with_no_client_auth();
    Ok(MakeRustlsConnect::new(config))
}

#[derive(Debug)]
struct Verifier {
    checking: Checking,
    signers: Option<Arc<dyn ServerCertVerifier>>,
    /// Those in `sslrootcert`.
    named: Vec<CertificateDer<'static>>,
    provider: Arc<CryptoProvider>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        use CertificateError::{NotValidForName, NotValidForNameContext};
        let Some(signers) = &self.signers else { return Ok(ServerCertVerified::assertion()) };
        let verdict = match signers.verify_server_cert(certificate, chain, name, ocsp, now) {
            // `openssl req -x509` marks a self-signed certificate as an authority's, which `psql` takes all the same.
            // Its dates have been checked by now.
            Err(Error::InvalidCertificate(CertificateError::Other(_)))
                if self.named.contains(certificate) =>
            {
                verify_server_name(&ParsedCertificate::try_from(certificate)?, name)
                    .map(|()| ServerCertVerified::assertion())
            }
            verdict => verdict,
        };
        match verdict {
            // The name is checked last, so the chain is sound.
            Err(Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }))
                if self.checking == Checking::Signer =>
            {
                Ok(ServerCertVerified::assertion())
            }
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(
            message,
            certificate,
            signature,
            &self.provider.signature_verification_algorithms,
        )
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(
            message,
            certificate,
            signature,
            &self.provider.signature_verification_algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
