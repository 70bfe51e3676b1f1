<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:podcast="https://podcastindex.org/namespace/1.0" xmlns:psc="http://podlove.org/simple-chapters">
{% set language = site.lang | replace("_", "-") | lower %}
<channel>
<title>{{ site.name }}</title>
<link>{{ absolute(paths.PODCAST) }}</link>
<atom:link href="{{ absolute(paths.PODCAST_FEED) }}" rel="self" type="application/rss+xml"/>
<description>{{ description }}</description>
<language>{{ language }}</language>
<itunes:author>{{ site.name }}</itunes:author>
{% if show.email %}
<itunes:owner><itunes:name>{{ site.name }}</itunes:name><itunes:email>{{ show.email }}</itunes:email></itunes:owner>
{% endif %}
<itunes:image href="{{ absolute(paths.cover(show.cover)) }}"/>
<itunes:category text="News"><itunes:category text="Daily News"/></itunes:category>
<itunes:explicit>false</itunes:explicit>
<itunes:type>episodic</itunes:type>
{% for item in items %}
{% set episode = item.episode %}
<item>
<title>{{ item.title }}</title>
<link>{{ absolute(paths.script(episode.day)) }}</link>
<guid isPermaLink="false">{{ item.guid }}</guid>
<pubDate>{{ item.date }}</pubDate>
<description>{{ item.description }}</description>
<content:encoded>{{ item.notes }}</content:encoded>
<enclosure url="{{ absolute(paths.episode_file(episode, 'mp3')) }}" length="{{ episode.size }}" type="audio/mpeg"/>
<itunes:duration>{{ episode.seconds | round | int }}</itunes:duration>
<itunes:episodeType>full</itunes:episodeType>
<podcast:transcript url="{{ absolute(paths.episode_file(episode, 'vtt')) }}" type="text/vtt" language="{{ language }}" rel="captions"/>
<podcast:chapters url="{{ absolute(paths.episode_file(episode, 'json')) }}" type="application/json+chapters"/>
<psc:chapters version="1.2">
{% for start, title, url in item.chapters %}
<psc:chapter start="{{ start }}" title="{{ title }}"{% if url %} href="{{ absolute(url) }}"{% endif %}/>
{% endfor %}
</psc:chapters>
</item>
{% endfor %}
</channel>
</rss>

