"""Alembic's entry point. `app.store.migrate` supplies the connection and the transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
