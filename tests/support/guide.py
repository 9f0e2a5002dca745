"""Doing what `askfew init` prints, as a user would."""

import re
import shlex
import textwrap

from ruamel.yaml import YAML


def follow_steps(report, project):
    """Merge each printed block into the file that its step names, and run each `mv`."""
    yaml = YAML()
    yaml.preserve_quotes = True
    for sentence, block in re.findall(r"^\d\. (.*):\n\n((?:    .*\n)+)", report, re.MULTILINE):
        if block.strip().startswith("mv "):
            _, source, target = shlex.split(block)
            (project / source).rename(project / target)
            continue
        path = project / re.match(r"In (\S+),", sentence)[1]
        data = yaml.load(path) or {}
        for key, lines in yaml.load(textwrap.dedent(block)).items():
            present = () if ", replace " in sentence else data.get(key) or ()
            data[key] = (
                [*present, *lines] if isinstance(lines, list) else {**dict(present), **lines}
            )
        yaml.dump(data, path)
