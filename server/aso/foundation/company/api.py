from aso.foundation.company.actions import CompanyChange, change_company
from aso.foundation.company.models import Company, the_company
from aso.foundation.company.schemas import CompanySchema
from aso.foundation.core.database import db
from aso.foundation.web.api import Api, endpoint
from aso.foundation.web.resource import require_version
from aso.foundation.web.schemas import Data, Schema, instance_of
from aso.foundation.web.writable import writable_part


class CompanyApi(Api):
    resource_name = "company"

    @endpoint("GET", gives=CompanySchema)
    def read(self) -> Company:
        return the_company()

    @endpoint("PUT", takes=CompanySchema, gives=CompanySchema)
    def update(self, data: CompanyChange) -> Company:
        company = the_company()
        db.session.add(company)
        db.session.flush()
        require_version(company, data.version)
        change_company(self.actor, company, data)
        return company

    def parse(self, schema: type[Schema], body: Data) -> Data:
        shown = instance_of(schema).dump(the_company())
        writable = writable_part(self.resource_name, instance_of(schema), body, shown)
        return super().parse(schema, writable)
