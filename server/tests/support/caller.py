import json


class Caller:
    """Calls the API as one user. Each call checks the status and returns the JSON."""

    def __init__(self, app, session=None):
        self.client = app.test_client()
        self.session = session
        self.id = session and session["userData"]["id"]

    def send(self, method, path, body=None, query=None, headers=None, **options):
        token = {"Authorization": f"Bearer {self.session['accessToken']}"} if self.session else {}
        query = {
            name: v if isinstance(v, str) else json.dumps(v) for name, v in (query or {}).items()
        }
        options |= {} if body is None else {"json": body}
        # Reading an answer whole also closes the file behind it.
        options.setdefault("buffered", True)
        return self.client.open(
            f"/api/{path}",
            method=method,
            query_string=query or None,
            headers=token | (headers or {}),
            **options,
        )

    def expect(self, status, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status, response.text
        return response.json

    def get(self, path, status=200, **query):
        return self.expect(status, "GET", path, query=query)

    def post(self, path, body=None, status=201, **options):
        return self.expect(status, "POST", path, body, **options)

    def call(self, path, body=None):
        return self.post(path, body, status=200)

    def change_credentials(self, path, body):
        """Goes on under the new login that these calls answer with."""
        self.session = self.call(path, body)
        return self.session

    def put(self, path, body, status=200):
        return self.expect(status, "PUT", path, body)

    def delete(self, path, status=200, body=None):
        return self.expect(status, "DELETE", path, body)

    def refused(self, path, body, method="POST"):
        return self.expect(422, method, path, body)["errors"]

    def ids(self, path, **query):
        return [record["id"] for record in self.get(path, **query)]

    def report(self, pickup, state, status=201, **fields):
        return self.post(f"pickups/{pickup['id']}/states", {"state": state, **fields}, status)
