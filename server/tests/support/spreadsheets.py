import csv
import io

import openpyxl


def download(caller, path, body=None, **query):
    with caller.send("GET" if body is None else "POST", path, body, query) as response:
        assert response.status_code == 200, response.text
        return response.data


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";"))


def sheet_of(content):
    return openpyxl.load_workbook(io.BytesIO(content)).active
