"""The use cases, by subject.

A function that takes a `Tx` is one transaction. One that takes a `Caller` strings transactions
together with searches, which never run inside one.
"""
