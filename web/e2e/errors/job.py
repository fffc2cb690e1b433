# Fails twice, with a cause and with a secret among its variables.
import os

import sentry_sdk

sentry_sdk.init()
sentry_sdk.get_global_scope().add_attachment(bytes=b"one line", filename="job.log")


def refund(order, password):
    try:
        return {}["card"]
    except KeyError as cause:
        raise ValueError(f"cannot refund order {order}") from cause


for order in (17, 4052):
    sentry_sdk.add_breadcrumb(category="job", message="Refunding")
    try:
        refund(order, os.environ["SHOP_PASSWORD"])
    except ValueError:
        sentry_sdk.capture_exception()
sentry_sdk.flush(60)
