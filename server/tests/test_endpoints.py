from dataclasses import MISSING, fields

from marshmallow import missing


def test_a_handlers_dataclass_takes_whatever_its_schema_loads(app):
    calls = [
        call for api in app.appbuilder.baseviews for call in api.calls().values() if call.data_class
    ]
    for call in calls:
        loaded = {
            field.attribute or name: field for name, field in call.takes().load_fields.items()
        }
        declared = {field.name: field for field in fields(call.data_class)}
        assert loaded.keys() <= declared.keys(), call.data_class
        for name, field in declared.items():
            is_always_loaded = name in loaded and (
                loaded[name].required or loaded[name].load_default is not missing
            )
            has_default = field.default is not MISSING or field.default_factory is not MISSING
            assert is_always_loaded or has_default, (call.data_class, name)
