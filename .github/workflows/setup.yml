# `news-cluster setup` as a form, for those who work from GitHub's website.
name: Set up

on:
  workflow_dispatch:
    inputs:
      name:
        description: The site's name. Whatever you leave empty stays as it is.
      subtitle:
        description: A line under the name
      language:
        description: Its language, such as en, pt-BR or es
      time_zone:
        description: Its time zone, or that zone's city
      colour:
        description: "Its colour, such as teal or #0b6e4f"
      starter:
        description: A starter list, or none for only your own feeds
        type: choice
        options: [unchanged, general, brazil, engineers, none]
      feeds:
        description: Your own sites or feeds, with spaces between them. All of this form is public.
      opml:
        description: The name of an OPML file that you have uploaded to the repository
      sections:
        description: "Sections: proposed, none, or names with commas between them"

permissions:
  actions: write # to start Publish
  contents: write

jobs:
  setup:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    defaults:
      run:
        shell: bash # so that a failure is not lost in a pipe
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: requirements*.txt
      - name: Install
        run: pip install -r requirements.txt
      - name: Set up # the answers pass through the environment, where they stay text
        run: |
          news-cluster setup --name="$NAME" --subtitle="$SUBTITLE" --language="$SITE_LANGUAGE" \
            --time-zone="$TIME_ZONE" --colour="$COLOUR" --starter="${STARTER#unchanged}" \
            --feeds="$FEEDS" --opml="$OPML" --sections="$SECTIONS" < /dev/null 2>&1 |
            tee >(sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY")
        env:
          NAME: ${{ inputs.name }}
          SUBTITLE: ${{ inputs.subtitle }}
          SITE_LANGUAGE: ${{ inputs.language }}
          TIME_ZONE: ${{ inputs.time_zone }}
          COLOUR: ${{ inputs.colour }}
          STARTER: ${{ inputs.starter }}
          FEEDS: ${{ inputs.feeds }}
          OPML: ${{ inputs.opml }}
          SECTIONS: ${{ inputs.sections }}
      - name: Save the settings
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add --all
          git diff --cached --quiet || git commit --message "Set the site up"
          git pull --rebase
          git push
      - name: Publish # a fork has it turned off, and a workflow's own push starts no run
        run: |
          gh workflow enable publish.yml || echo "Publish could not be enabled, or is already"
          gh workflow run publish.yml --ref "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
