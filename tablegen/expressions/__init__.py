"""Values, and the expressions that compute them. No declaration is known here."""
