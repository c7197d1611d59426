package secrets

import "github.com/sluice/sluice/internal/finding"

// vendors lists the token formats. Keys that are meant to be published are left out.
func vendors() []vendor {
	const (
		critical = finding.SeverityCritical // opens a cloud account, money or a supply chain
		high     = finding.SeverityHigh
		medium   = finding.SeverityMedium // can do little, or is often restricted
	)
	return []vendor{
		// Clouds and hosting.
		{kind: "AWS access key", keywords: "AKIA ASIA ABIA", shape: `A[A-Z]{3}[A-Z0-9]{16}`, severity: high, refine: maskAWSSecret},
		{kind: "Amazon Bedrock API key", keywords: "ABSK", shape: `ABSK[A-Za-z0-9+/]{100,}=*`, severity: high},
		{kind: "Alibaba Cloud access key", keywords: "LTAI", shape: `LTAI[[:alnum:]]{12,20}`, severity: high, refine: weakFormat},
		{kind: "Tencent Cloud secret id", keywords: "AKID", shape: `AKID[[:alnum:]]{32}`, severity: high},
		{kind: "Google API key", keywords: "AIza", shape: `AIza[\w-]{35}`, severity: medium, refine: unlessForBrowsers},
		{kind: "Google OAuth client secret", keywords: "GOCSPX-", shape: `GOCSPX-[\w-]{28}`, severity: high},
		{kind: "Google OAuth access token", keywords: "ya29.", shape: `ya29\.[\w.-]{50,}`, severity: high, refine: weakFormat},
		{kind: "Azure client secret", keywords: "7Q~ 8Q~", shape: `[[:alnum:]]{3}[78]Q~[\w~.-]{31,34}`, severity: high, lead: 3},
		{kind: "Azure key", keywords: "JQQJ99", shape: `[[:alnum:]]{52}JQQJ99[[:alnum:]]{18,28}=*`, severity: high, lead: 52},
		{kind: "DigitalOcean token", keywords: "dop_v1_ doo_v1_ dor_v1_", shape: `do._v1_[a-f0-9]{64}`, severity: critical},
		{kind: "Heroku API key", keywords: "HRKU-", shape: `HRKU-[\w-]{36,}`, severity: critical},
		{kind: "Fly.io token", keywords: "fo1_ fm2_", shape: `fo1_[\w-]{43}|fm2_[A-Za-z0-9+/]{100,}=*`, severity: high},
		{kind: "Netlify token", keywords: "nfp_", shape: `nfp_[[:alnum:]]{36}`, severity: high},
		{kind: "Vercel token", keywords: "vcp_ vci_ vca_ vcr_ vck_", shape: `vc._[[:alnum:]]{50,}`, severity: high},
		{kind: "Render API key", keywords: "rnd_", shape: `rnd_[[:alnum:]]{28}`, severity: high},
		{kind: "Cloudflare origin CA key", keywords: "v1.0-", shape: `v1\.0-[a-f0-9]{24}-[a-f0-9]{146}`, severity: high},
		{kind: "Tailscale key", keywords: "tskey-", shape: `tskey-[a-z]+-[[:alnum:]]{8,}-[[:alnum:]]{20,}`, severity: high},
		{kind: "HashiCorp Vault token", keywords: "hvs. hvb. hvr.", shape: `hv.\.[\w-]{24,}`, severity: critical},
		{kind: "Terraform Cloud token", keywords: ".atlasv1.", shape: `[[:alnum:]]{14}\.atlasv1\.[\w-]{60,}`, severity: high, lead: 14},
		{kind: "Pulumi token", keywords: "pul-", shape: `pul-[a-f0-9]{40}`, severity: high},
		{kind: "Doppler token", keywords: "dp.pt. dp.st. dp.sa. dp.ct.", shape: `dp\...\.(?:[\w-]{2,35}\.)?[[:alnum:]]{40,44}`, severity: critical},
		{kind: "1Password service account token", keywords: "ops_eyJ", shape: `ops_eyJ[\w+/-]{200,}=*`, severity: critical},
		{kind: "age secret key", keywords: "AGE-SECRET-KEY-1", shape: `AGE-SECRET-KEY-1[A-Z0-9]{58}`, severity: high, refine: weakFormat},
		// Databases.
		{kind: "Databricks token", keywords: "dapi", shape: `dapi[a-f0-9]{32}(?:-\d)?`, severity: high},
		{kind: "PlanetScale credential", keywords: "pscale_", shape: `pscale_(?:tkn|pw|oauth)_[\w.-]{32,}`, severity: high},
		{kind: "Supabase key", keywords: "sbp_ sb_secret_", shape: `sbp_[a-f0-9]{40}|sb_secret_[\w-]{30,}`, severity: critical},
		{kind: "Neon password", keywords: "npg_", shape: `npg_[[:alnum:]]{12,}`, severity: high, refine: weakFormat},
		{kind: "Pinecone API key", keywords: "pcsk_", shape: `pcsk_\w{60,}`, severity: high},
		// Git hosts and CI.
		{kind: "GitHub token", keywords: "ghp_ gho_ ghu_ ghs_ ghr_", shape: `gh._[[:alnum:]]{36,}`, severity: critical, refine: checkCRC},
		{kind: "GitHub fine-grained token", keywords: "github_pat_", shape: `github_pat_\w{70,}`, severity: critical},
		{kind: "GitLab token", keywords: "glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glagent- glft-", shape: `gl[a-z]+-[\w-]{20,}(?:\.\w{2}\.\w{9})?`, severity: critical},
		{kind: "Bitbucket app password", keywords: "ATBB", shape: `ATBB[[:alnum:]]{32}`, severity: high},
		{kind: "Atlassian API token", keywords: "ATATT3 ATCTT3", shape: `AT[AC]TT3[\w=-]{150,}`, severity: high},
		{kind: "CircleCI token", keywords: "CCIPAT_ CCIPRJ_", shape: `CCIP.._\w{50,}`, severity: high},
		{kind: "Buildkite token", keywords: "bkua_", shape: `bkua_[[:alnum:]]{40,}`, severity: high},
		{kind: "SonarQube token", keywords: "squ_ sqp_ sqa_", shape: `sq._[a-f0-9]{40}`, severity: high},
		{kind: "Sourcegraph token", keywords: "sgp_", shape: `sgp_(?:\w{5,16}_)?[a-f0-9]{40}`, severity: high},
		// Package registries.
		{kind: "npm token", keywords: "npm_", shape: `npm_[[:alnum:]]{36}`, severity: critical, refine: checkCRC},
		{kind: "PyPI token", keywords: "pypi-AgE", shape: `pypi-AgE[\w-]{50,}`, severity: critical},
		{kind: "RubyGems API key", keywords: "rubygems_", shape: `rubygems_[a-f0-9]{48}`, severity: critical},
		{kind: "NuGet API key", keywords: "oy2", shape: `oy2[a-z0-9]{43}`, severity: critical},
		{kind: "Docker Hub token", keywords: "dckr_", shape: `dckr_[po]at_[\w-]{27,}`, severity: critical},
		{kind: "JFrog token", keywords: "AKCp cmVmdGtu", shape: `AKCp[[:alnum:]]{69}|cmVmdGtu[[:alnum:]]{56}`, severity: high},
		{kind: "Clojars token", keywords: "CLOJARS_", shape: `CLOJARS_[a-f0-9]{60}`, severity: critical},
		// Chat and mail.
		{kind: "Slack token", keywords: "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", shape: `x...-\d+-[A-Za-z0-9-]{20,}`, severity: high},
		{kind: "Slack webhook", keywords: "hooks.slack.com/", shape: `hooks\.slack\.com/[a-z]+/(?:[A-Z0-9]+/)+([[:alnum:]]{23,})`, severity: medium},
		{kind: "Discord webhook", keywords: "discord.com/api/webhooks/ discordapp.com/api/webhooks/", shape: `[a-z.]+/api/webhooks/\d+/([\w-]{60,})`, severity: medium},
		{kind: "Teams webhook", keywords: "webhook.office.com/", shape: `webhook\.office\.com/webhookb2/[\w@-]+/IncomingWebhook/([a-f0-9]{32}[\w/-]*)`, severity: medium},
		{kind: "Telegram bot token", keywords: ":AA", shape: `(?:bot)?(\d{8,10}:AA[\w-]{33})`, severity: high, lead: 13},
		{kind: "SendGrid API key", keywords: "SG.", shape: `SG\.[\w-]{22}\.[\w-]{43}`, severity: high},
		{kind: "Mailgun API key", keywords: "key-", shape: `key-[a-f0-9]{32}`, severity: high, refine: weakFormat},
		{kind: "Mailchimp API key", keywords: "-us", shape: `[a-f0-9]{32}-us\d{1,2}`, severity: high, lead: 32},
		{kind: "Brevo API key", keywords: "xkeysib- xsmtpsib-", shape: `x[a-z]+-[a-f0-9]{64}-[[:alnum:]]{16}`, severity: high},
		{kind: "Resend API key", keywords: "re_", shape: `re_[[:alnum:]]{8}_[[:alnum:]]{24}`, severity: high, refine: weakFormat},
		// Payments and shops.
		{kind: "Stripe secret key", keywords: "sk_live_ rk_live_", shape: `.k_live_[[:alnum:]]{20,}`, severity: critical},
		{kind: "Stripe test key", keywords: "sk_test_ rk_test_", shape: `.k_test_[[:alnum:]]{20,}`, severity: medium, refine: weakFormat},
		{kind: "webhook signing secret", keywords: "whsec_", shape: `whsec_[A-Za-z0-9+/]{32,}=*`, severity: high, refine: weakFormat},
		{kind: "Square token", keywords: "sq0atp- sq0csp-", shape: `sq0...-[\w-]{22,}`, severity: critical},
		{kind: "Flutterwave secret key", keywords: "FLWSECK-", shape: `FLWSECK-[a-f0-9]{32}[\w-]*-X`, severity: critical},
		{kind: "Shopify token", keywords: "shpat_ shpca_ shppa_ shpss_", shape: `shp.._[a-fA-F0-9]{32}`, severity: high},
		{kind: "Shippo token", keywords: "shippo_live_", shape: `shippo_live_[a-f0-9]{40}`, severity: high},
		{kind: "EasyPost API key", keywords: "EZAK", shape: `EZAK[[:alnum:]]{54}`, severity: high},
		// Model APIs.
		{kind: "Anthropic API key", keywords: "sk-ant-", shape: `sk-ant-[a-z]+\d\d-[\w-]{40,}`, severity: high},
		{kind: "OpenAI API key", keywords: "sk-", shape: `sk-(?:proj|svcacct|admin|None)-[\w-]{40,}|sk-[[:alnum:]]{48}`, severity: high},
		{kind: "OpenRouter API key", keywords: "sk-or-", shape: `sk-or-v1-[a-f0-9]{64}`, severity: high},
		{kind: "model API key", keywords: "sk-", shape: `sk-[a-f0-9]{32}`, severity: high, refine: weakFormat},
		{kind: "Hugging Face token", keywords: "hf_", shape: `hf_[[:alnum:]]{34}`, severity: high},
		{kind: "Groq API key", keywords: "gsk_", shape: `gsk_[[:alnum:]]{52}`, severity: high},
		{kind: "xAI API key", keywords: "xai-", shape: `xai-[[:alnum:]]{80}`, severity: high},
		{kind: "Perplexity API key", keywords: "pplx-", shape: `pplx-[[:alnum:]]{48}`, severity: high},
		{kind: "Replicate token", keywords: "r8_", shape: `r8_[[:alnum:]]{37}`, severity: high},
		{kind: "NVIDIA API key", keywords: "nvapi-", shape: `nvapi-[\w-]{64}`, severity: high},
		{kind: "LangSmith API key", keywords: "lsv2_", shape: `lsv2_(?:pt|sk)_[a-f0-9]{32}_[a-f0-9]{10}`, severity: high},
		{kind: "Tavily API key", keywords: "tvly-", shape: `tvly-(?:dev-|prod-)?[[:alnum:]]{32,}`, severity: high},
		// Monitoring and work tools.
		{kind: "Grafana token", keywords: "glsa_ glc_", shape: `glsa_[[:alnum:]]{32}_[a-f0-9]{8}|glc_[A-Za-z0-9+/]{32,}=*`, severity: high},
		{kind: "New Relic API key", keywords: "NRAK-", shape: `NRAK-[A-Z0-9]{27}`, severity: high},
		{kind: "Sentry token", keywords: "sntrys_ sntryu_", shape: `sntryu_[a-f0-9]{64}|sntrys_[\w+/=]{60,}`, severity: high},
		{kind: "Dynatrace token", keywords: "dt0c01.", shape: `dt0c01\.[A-Z0-9]{24}\.[A-Z0-9]{64}`, severity: high},
		{kind: "PostHog personal API key", keywords: "phx_", shape: `phx_[[:alnum:]]{40,}`, severity: high},
		{kind: "Postman API key", keywords: "PMAK-", shape: `PMAK-[a-f0-9]{24}-[a-f0-9]{34}`, severity: high},
		{kind: "Linear API key", keywords: "lin_api_", shape: `lin_api_[[:alnum:]]{40}`, severity: high},
		{kind: "Notion token", keywords: "ntn_", shape: `ntn_[[:alnum:]]{46}`, severity: high},
		{kind: "Figma token", keywords: "figd_", shape: `figd_[\w-]{40,}`, severity: high},
		{kind: "HubSpot token", keywords: "pat-na pat-eu", shape: `pat-..\d-[a-f0-9-]{36}`, severity: high},
		{kind: "Contentful token", keywords: "CFPAT-", shape: `CFPAT-[\w-]{43,}`, severity: high},
		{kind: "Mapbox secret token", keywords: "sk.eyJ", shape: `sk\.eyJ[\w-]{20,}\.[\w-]{20,}`, severity: high},
	}
}
