"""The Agent2Agent protocol on the wire: versions 1.0 and 0.3, over JSON-RPC and HTTP+JSON."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote
from uuid import uuid4

import msgspec
from yarl import URL

from askfew.skills.addresses import under
from askfew.skills.endpoint import Endpoint
from askfew.skills.values import SkillFailed

# A malformed request, an unknown or finished task, or something that the agent does not support.
_REFUSALS = {-32700, -32600, -32601, -32602, -32001, -32004, -32005, -32008, -32009}
_REJECTIONS = {-32602, -32005}
"""Those that object to the message: its parameters, or its type of content."""


class RpcRefusal(SkillFailed):
    """A JSON-RPC error that says the message was not taken up."""


class _CamelCaseStruct(msgspec.Struct, rename="camel"):
    pass


class AgentInterface(_CamelCaseStruct):
    url: str
    protocol_binding: str = ""
    protocol_version: str = ""
    tenant: str = ""
    transport: str = ""  # The binding's name in 0.3.


class AgentSkill(_CamelCaseStruct):
    id: str
    name: str = ""
    description: str = ""
    examples: list[str] | None = None


class AgentCard(_CamelCaseStruct):
    name: str
    description: str = ""
    skills: list[AgentSkill] | None = None
    supported_interfaces: list[AgentInterface] | None = None
    # The rest are from 0.3.
    url: str | None = None
    preferred_transport: str | None = None
    additional_interfaces: list[AgentInterface] | None = None

    def interface(self) -> AgentInterface:
        """The first that the agent offers and we speak."""
        offered = list(self.supported_interfaces or ())
        if self.url:
            offered.append(AgentInterface(self.url, self.preferred_transport or "JSONRPC", "0.3"))
        offered += [
            AgentInterface(i.url, i.transport, "0.3") for i in self.additional_interfaces or ()
        ]
        for each in offered:
            spoken = each.protocol_binding.upper() in ("JSONRPC", "HTTP+JSON")
            if spoken and each.protocol_version.partition(".")[0] in ("", "0", "1"):
                return each
        fix = "Have it serve A2A 1.0 or 0.3 over JSON-RPC or HTTP+JSON."
        raise SkillFailed("offers no interface that askfew speaks", may_have_acted=False, fix=fix)


class _A2aFile(_CamelCaseStruct):
    uri: str | None = None
    file_with_uri: str | None = None


class A2aPart(_CamelCaseStruct):
    text: str | None = None
    data: Any = None
    url: str | None = None
    file: _A2aFile | None = None  # 0.3

    @property
    def link(self) -> str | None:
        return self.file.uri or self.file.file_with_uri if self.file else self.url


class A2aContent(_CamelCaseStruct):
    """A message or an artifact."""

    parts: list[A2aPart] | None = None
    content: list[A2aPart] | None = None  # The parts' name in 0.3 over HTTP+JSON.
    role: str = ""
    context_id: str | None = None

    @property
    def all_parts(self) -> list[A2aPart]:
        return self.parts or self.content or []


class _TaskStatus(_CamelCaseStruct):
    state: str = ""
    message: A2aContent | None = None


class A2aResult(A2aContent):
    """A task or, with no status, a plain message. Version 1.0 wraps either in a field."""

    id: str = ""
    status: _TaskStatus | None = None
    artifacts: list[A2aContent] | None = None
    history: list[A2aContent] | None = None
    task: "A2aResult | None" = None
    message: "A2aResult | None" = None

    @property
    def state(self) -> str:
        """As 0.3 spells it."""
        state = self.status.state if self.status else "completed"
        return state.removeprefix("TASK_STATE_").lower().replace("_", "-")


class _RpcError(_CamelCaseStruct):
    code: int


class _RpcResponse(_CamelCaseStruct):
    result: A2aResult | None = None
    error: _RpcError | None = None


@dataclass(frozen=True)
class A2aClient:
    endpoint: Endpoint
    url: URL
    interface: AgentInterface

    async def send(self, text: str, context_id: str | None, task_id: str | None) -> A2aResult:
        ids = {"messageId": str(uuid4()), "contextId": context_id, "taskId": task_id}
        message: dict[str, object] = {name: value for name, value in ids.items() if value}
        if self._is_old and self._is_rpc:
            parts = [{"kind": "text", "text": text}]
            message |= {"kind": "message", "role": "user", "parts": parts}
        else:
            message |= {
                "role": "ROLE_USER",
                "content" if self._is_old else "parts": [{"text": text}],
            }
        # Version 1.0 waits for the task unless told not to.
        body = {"message": message} | (
            {"configuration": {"blocking": True}} if self._is_old else {}
        )
        if self._is_rpc:
            result = await self._rpc("message/send" if self._is_old else "SendMessage", body)
        else:
            result = await self._rest("message:send", body)
        return result.task or result.message or result

    async def task(self, task_id: str) -> A2aResult:
        if self._is_rpc:
            return await self._rpc("tasks/get" if self._is_old else "GetTask", {"id": task_id})
        return await self._rest(f"tasks/{quote(task_id, safe='')}", None)

    @property
    def _is_old(self) -> bool:
        return self.interface.protocol_version.startswith("0")

    @property
    def _is_rpc(self) -> bool:
        return self.interface.protocol_binding.upper() == "JSONRPC"

    @property
    def _headers(self) -> dict[str, str]:
        return {"A2A-Version": "0.3" if self._is_old else "1.0"}

    async def _rest(self, path: str, body: object) -> A2aResult:
        prefix = "v1" if self._is_old else quote(self.interface.tenant)
        url = under(self.url, f"/{prefix}/{path}" if prefix else f"/{path}")
        return await self.endpoint.call(url, body, A2aResult, self._headers)

    async def _rpc(self, method: str, params: dict[str, Any]) -> A2aResult:
        tenant = {"tenant": self.interface.tenant} if self.interface.tenant else {}
        body = {"jsonrpc": "2.0", "id": str(uuid4()), "method": method, "params": params | tenant}
        response = await self.endpoint.call(self.url, body, _RpcResponse, self._headers)
        if response.result is None:
            code = response.error.code if response.error else None
            if code in _REFUSALS:
                reason = f"refused with JSON-RPC error {code}"
                raise RpcRefusal(reason, may_have_acted=False, rejected=code in _REJECTIONS)
            raise SkillFailed(f"sent JSON-RPC error {code}")
        return response.result
