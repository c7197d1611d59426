import connexion

connexion.App(__name__).add_api("openapi.yaml")
