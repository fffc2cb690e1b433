//! Opening a database: its address, TLS, and what is found there.

use serde_json::json;

use crate::support::{cluster::PASSWORD, *};

#[test]
fn processes_that_start_together_migrate_once() {
    let scratch = Scratch::on_postgres();
    at_once(0..6, |_| scratch.output(&["add", "--project", "shop", "--type", "ui", "Started at once"]));
    assert_eq!(scratch.json(&["list"])["total"], 6);
}

#[test]
fn a_newer_or_a_foreign_database_is_refused_untouched() {
    let (newer, foreign) = (Scratch::on_postgres(), Scratch::on_postgres());
    let hub = newer.hub();
    newer.execute("UPDATE store_state SET format = 99, written_by = '9.1.0'");
    assert_has(&newer.failure(&["list"]), "written by a newer Loopback (9.1.0");
    assert_has(&hub.post("/ingest", report(json!({}))).error(500), "upgrade Loopback");

    cluster::psql(foreign.url().unwrap(), "CREATE TABLE users (name TEXT); CREATE SCHEMA queue");
    assert_has(&foreign.failure(&["list"]), "another program's tables");
    foreign.output(&["list", "--db", &format!("{}?options=-csearch_path%3Dqueue", foreign.url().unwrap())]);
    assert_eq!(foreign.number("SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'"), 1);
}

#[test]
fn the_password_is_in_no_message() {
    let scratch = Scratch::on_postgres();
    let (url, hub) = (scratch.url().unwrap(), scratch.hub());
    let mut said = hub.get("/status").text() + &hub.log.lock().unwrap().try_iter().collect::<String>();
    for command in [
        "list",
        "show fb_none",
        "accept fb_none",
        "verify --project shop",
        "service install --print",
        "export out.zip",
        "import out.zip",
    ] {
        let ran = scratch.run(&command.split(' ').collect::<Vec<_>>());
        said += &(ran.stdout + &ran.stderr);
    }
    let doctor = scratch.run(&["doctor", "--port", hub.address().rsplit(':').next().unwrap()]).stdout;
    assert_has(&doctor, "postgres://loopback@127.0.0.1");
    assert!(!doctor.contains("not the store above"), "{doctor}");

    for misplaced in [&["import", url][..], &["list", url], &[url], &["serve", &format!("--port={url}")]] {
        said += &scratch.failure(misplaced);
    }
    for (typed, cause) in [
        (url.replace("://", "//"), "a postgres:// URL"),
        (url.replace("postgres://", ""), "a postgres:// URL"),
        (url.replace("hunter2", "hunter2x"), "refused the connection: password authentication failed"),
        (url.replace("%40", "@"), "percent-encoded"),
        (url.replace("%40", "/"), "percent-encoded"),
        (url.replace("://", ":/"), "lacks its //"),
        (url.replace("postgres:", "mysql:"), "a postgres:// URL"),
        (format!("{url}x"), "does not exist"),
        (format!("{url}?sslmode=strict"), "sslmode"),
        (format!("{url}?pool=hunter2"), "pool"),
        ("host=db password=hunter2".into(), "a postgres:// URL"),
    ] {
        let refusal = scratch.failure(&["list", "--db", &typed]);
        assert_has(&refusal, cause);
        said += &refusal;
    }
    assert!(!(said.clone() + &doctor).contains("hunter2"), "{said}{doctor}");

    let mut without = scratch.command();
    without.env("PGPASSWORD", PASSWORD).args(["list", "--db", &url.replace(":p%40ss-hunter2", "")]);
    assert!(without.output().unwrap().status.success());
}

#[test]
fn tls_is_used_and_checked_as_sslmode_says() {
    let cluster = Cluster::start("fsync = off");
    let scratch = Scratch::at(&cluster.url("postgres"));
    let open = |query: &str| scratch.run(&["list", "--db", &format!("{}?{query}", cluster.url("postgres"))]);
    assert_has(&open("sslmode=require").stderr, "does not support TLS");

    for name in ["server", "other"] {
        let flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
        cluster.run("openssl", &format!("{flags} -addext subjectAltName=DNS:localhost -subj /CN={name} -keyout data/{name}.key -out data/{name}.crt"));
    }
    cluster::psql(scratch.url().unwrap(), "ALTER SYSTEM SET ssl = on");
    std::fs::write(cluster.folder.join("data/pg_hba.conf"), "hostssl all all 127.0.0.1/32 md5").unwrap();
    cluster.run("pg_ctl", "restart --pgdata data --log log --wait");

    let roots = |name: &str| format!("sslrootcert={}/data/{name}.crt", cluster.folder.display());
    for (query, opens) in [
        (String::new(), true),
        ("sslmode=require".into(), true),
        ("sslmode=disable".into(), false),
        (format!("sslmode=verify-ca&{}", roots("server")), true),
        (format!("sslmode=verify-ca&{}", roots("other")), false),
        (format!("sslmode=require&{}", roots("other")), false),
        // The certificate names localhost, and the URL an address.
        (format!("sslmode=verify-full&{}", roots("server")), false),
    ] {
        let ran = open(&query);
        assert_eq!(ran.ok, opens, "{query}: {}", ran.stderr);
    }
    let by_name =
        cluster.url("postgres").replace("127.0.0.1", "localhost") + "?hostaddr=127.0.0.1&sslmode=verify-full";
    scratch.output(&["list", "--db", &format!("{by_name}&{}", roots("server"))]);
    assert_has(&scratch.failure(&["list", "--db", &by_name]), "certificate");
}
